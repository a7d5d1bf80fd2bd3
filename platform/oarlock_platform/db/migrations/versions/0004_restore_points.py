"""Restore points."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("furthest_point_step", sa.BigInteger(), nullable=False, server_default="0"))
    op.add_column("attempts", sa.Column("stored_steps", sa.JSON(), nullable=False, server_default="[]"))
    for name in ("memory_step", "point_step"):
        op.add_column("attempts", sa.Column(name, sa.BigInteger(), nullable=True))
