"""Checkpoints that are set aside or kept for their score, and requests for stacks."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ERRORS = re.compile(r"(r?mse|map?e|err|ppl|[cwe]er|nll|bp[cb]|fid)[0-9]*")
NOT_ERRORS = re.compile(r"neg(ative)?|minus|inv(erse)?|not?|non|free|drop|gap|gain|delta|reduction|improvement|score")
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
    _correct_stored_defaults()


def _is_an_error(metric: str) -> bool:
    words = re.findall(r"[a-z0-9]+", metric.lower())
    return any(map(ERRORS.fullmatch, words)) and not any(map(NOT_ERRORS.fullmatch, words))


def _correct_stored_defaults() -> None:
    """Defaults were stored as if the user had given them, and two of them would now do harm."""
    jobs, connection = sa.table("jobs", sa.column("key"), sa.column("spec", sa.JSON())), op.get_bind()
    for key, spec in connection.execute(sa.select(jobs)).all():
        if spec.get("command") and spec.get("stallTimeout") == "10m":
            del spec["stallTimeout"]  # it would restart a script that is merely silent
        elif _is_an_error(spec["checkpoint"].get("metric", "")) and spec["checkpoint"]["mode"] == "max":
            spec["checkpoint"]["mode"] = "min"  # it would keep the worst
        else:
            continue
        connection.execute(jobs.update().where(jobs.c.key == key).values(spec=spec))
