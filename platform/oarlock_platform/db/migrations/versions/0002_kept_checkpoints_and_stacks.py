"""Checkpoints that are set aside or kept for their score, and requests for stacks."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    for name in ("is_set_aside", "is_only_best"):
        op.add_column("checkpoints", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("attempts", sa.Column("stacks_request", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("attempts", sa.Column("stacks_wanted_until", TIME, nullable=True))
    op.create_table(
        "stacks",
        sa.Column("attempt_id", sa.Text(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("request", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempts.id"], name=op.f("fk_stacks_attempt_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("attempt_id", "rank", name=op.f("pk_stacks")),
    )
    _unset_scripts_stall_timeouts()


def _unset_scripts_stall_timeouts() -> None:
    """The default was stored as if the user had given it, and one that is given now restarts a silent script."""
    jobs, connection = sa.table("jobs", sa.column("key"), sa.column("spec", sa.JSON())), op.get_bind()
    for key, spec in connection.execute(sa.select(jobs)).all():
        if spec.get("command") and spec.get("stallTimeout") == "10m":
            del spec["stallTimeout"]
            connection.execute(jobs.update().where(jobs.c.key == key).values(spec=spec))
