"""The checkpoint that a diverged job can go back to."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("jobs", sa.Column("sound_step", sa.BigInteger(), nullable=True))
