"""Pods outlive attempts, and get rows of their own.

The pods of an attempt that is under way cannot ask for another. They get one row, under the name by which the operator
knows them, and are stopped in good order. The job then resumes in new pods.
"""

from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    flags = ("launched", "has_finished", "is_unreachable", "is_given_up")
    times = ("heard_at", "heard_since", "silent_at", "retired_at", "stopping_since", "removed_at")
    pods = op.create_table(
        "pods",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("job_key", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("first_attempt_id", "attempt_id")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("index", "ranks", "gpus")),
        *(sa.Column(name, sa.Text(), nullable=True) for name in ("node", "sight")),
        sa.Column("avoid", sa.JSON(), nullable=False),
        *(sa.Column(name, sa.JSON(), nullable=True) for name in ("waits_for", "address")),
        *(sa.Column(name, sa.Boolean(), nullable=False) for name in flags),
        *(sa.Column(name, TIME, nullable=True) for name in times),
        sa.ForeignKeyConstraint(["job_key"], ["jobs.key"], name=op.f("fk_pods_job_key"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pods")),
    )
    for name in ("job_key", "attempt_id", "removed_at"):
        op.create_index(op.f(f"ix_pods_{name}"), "pods", [name])
    _stop_running_attempts(pods, dict.fromkeys(flags, False))
    op.drop_index(op.f("ix_attempts_removed_at"), "attempts")
    for name in ("launched", "stopping_since", "is_given_up"):
        op.drop_column("attempts", name)


def _stop_running_attempts(pods: sa.Table, flags: dict[str, bool]) -> None:
    attempts = sa.table(
        "attempts",
        *map(sa.column, ("id", "job_key", "reason", "message")),
        sa.column("is_given_up", sa.Boolean()),
        *(sa.column(name, TIME) for name in ("ended_at", "removed_at", "cause_time")),
    )
    connection, now = op.get_bind(), datetime.now(UTC)
    for attempt in connection.execute(sa.select(attempts).where(attempts.c.removed_at.is_(None))).all():
        ids = dict.fromkeys(("id", "first_attempt_id", "attempt_id"), attempt.id)
        row = ids | flags | {"index": 0, "ranks": 0, "gpus": 0, "avoid": [], "is_given_up": attempt.is_given_up}
        connection.execute(pods.insert().values(**row, job_key=attempt.job_key, retired_at=now))
    running = attempts.update().where(attempts.c.ended_at.is_(None))
    cause = {"reason": "Terminated", "message": "Oarlock was upgraded, and the job moves to new pods."}
    connection.execute(running.where(attempts.c.reason.is_(None)).values(**cause, cause_time=now))
    connection.execute(running.values(ended_at=now))
