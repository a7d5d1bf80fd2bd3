"""Nodes that have failed jobs, and the pods that an elastic job grows into."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.create_table(
        "node_faults",
        sa.Column("id", SERIAL, nullable=False),
        sa.Column("node", sa.Text(), nullable=False),
        sa.Column("time", TIME, nullable=False),
        sa.Column("job_id", sa.Text(), nullable=False),
        sa.Column("project", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("evidence", sa.Text(), nullable=True),
        sa.Column("back_at", TIME, nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_node_faults")),
    )
    op.create_index(op.f("ix_node_faults_time"), "node_faults", ["time"])
    op.add_column("pods", sa.Column("is_spare", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("pods", sa.Column("created_at", TIME, nullable=True))
