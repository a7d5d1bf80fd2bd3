"""The schema of jobs and their records. A change here needs a migration, and a test compares the two."""

from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
    TypeDecorator,
    UniqueConstraint,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from oarlock.spec.fields.kinds import JobKind

# SQLite counts up only a column that is called INTEGER, which has 64 bits there.
Serial = BigInteger().with_variant(Integer(), "sqlite")


def now() -> datetime:
    return datetime.now(UTC)


class UtcTime(TypeDecorator[datetime]):
    """SQLite keeps no time zone."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value.astimezone(UTC) if value else None

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


class Row(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {str: Text, float: Double, datetime: UtcTime, dict[str, Any]: JSON, list[Any]: JSON}


class ClusterRow(Row):
    """One row: what the operator last reported. Its lock lets one replica admit at a time."""

    __tablename__ = "cluster"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    capacity: Mapped[dict[str, Any] | None]
    seen_at: Mapped[datetime | None]


class NodeFaultRow(Row):
    """A node that failed a job. It outlives the job."""

    __tablename__ = "node_faults"

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    node: Mapped[str]
    time: Mapped[datetime] = mapped_column(default=now, index=True)
    job_id: Mapped[str]
    project: Mapped[str]
    owner: Mapped[str]
    reason: Mapped[str]
    message: Mapped[str]
    evidence: Mapped[str | None]
    back_at: Mapped[datetime | None]
    """When a node that was lost was seen to be Ready again."""


class JobRow(Row):
    __tablename__ = "jobs"
    __table_args__ = (UniqueConstraint("owner", "idempotency_key"), Index(None, "project", "key"))

    key: Mapped[int] = mapped_column(Serial, primary_key=True)
    id: Mapped[str] = mapped_column(unique=True)
    name: Mapped[str] = mapped_column(index=True)
    project: Mapped[str] = mapped_column(ForeignKey("projects.name"))
    owner: Mapped[str]
    idempotency_key: Mapped[str | None]
    spec: Mapped[dict[str, Any]]
    submitted_digest: Mapped[str]
    """Of the spec as it was submitted, for a repeat of that request. A resume may have changed it since."""
    demand: Mapped[dict[str, Any]]
    """What the queue needs to know of the spec."""
    passed_at: Mapped[datetime | None]
    """When a later job first got ahead of it, in its present wait."""
    run_seconds: Mapped[float] = mapped_column(default=0)
    """Of closed attempts since it was submitted or resumed, for `timeout`."""
    log_bytes: Mapped[int] = mapped_column(BigInteger, default=0)
    dataset_pin: Mapped[dict[str, Any] | None]
    source_uri: Mapped[str | None] = mapped_column(index=True)
    """The checkpoint of another job that this one starts from."""
    held_uri: Mapped[str | None] = mapped_column(index=True)
    """The same, until this job has a checkpoint of its own. Nothing removes it meanwhile."""
    sweep_id: Mapped[str | None] = mapped_column(index=True)
    trial: Mapped[int | None]
    rerun_of: Mapped[str | None] = mapped_column(index=True)
    """The id of the job that it is a copy of, which may have been deleted."""
    inherited_storage: Mapped[list[Any]] = mapped_column(default=list, server_default="[]")
    """The prefixes of that job's attempts, if it has the same data. They hold records of what was pinned."""
    finished_seconds: Mapped[float] = mapped_column(default=0, server_default="0")
    """While it lay suspended or ended, before it was resumed. They are no part of its ledger."""
    rungs: Mapped[list[Any]] = mapped_column(default=list, server_default="[]")
    stop_at: Mapped[float | None]
    """These two are for its plans, if it is a sweep's trial."""
    rung_scores: Mapped[list[Any]] = mapped_column(default=list, server_default="[]")
    phase: Mapped[str] = mapped_column(index=True)
    reason: Mapped[str | None]
    message: Mapped[str | None]
    step: Mapped[int] = mapped_column(BigInteger, default=0)
    total_steps: Mapped[int | None] = mapped_column(BigInteger)
    samples_per_second: Mapped[float | None]
    tokens_per_second: Mapped[float | None]
    peak_flops_share: Mapped[float | None]
    eta_seconds: Mapped[float | None]
    latest_metrics: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """`{name: [step, value]}`"""
    unfolded_points: Mapped[int] = mapped_column(default=0)
    folded_id: Mapped[int] = mapped_column(BigInteger, default=0)
    """The metric points up to this id are also in `spans`."""
    leakage: Mapped[dict[str, Any] | None]
    findings: Mapped[list[Any]] = mapped_column(default=list)
    reviewed_at: Mapped[datetime | None]
    sound_step: Mapped[int | None] = mapped_column(BigInteger)
    """Of the checkpoint from before the loss rose, as the finding `Diverged` last named it. It outlasts a resume."""
    failures: Mapped[int] = mapped_column(default=0)
    """Those that count against `maxRestarts`, since the last new checkpoint."""
    setbacks: Mapped[int] = mapped_column(default=0)
    """Restarts for any cause, since the last new checkpoint."""
    furthest_point_step: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    """Of any restore point of a closed attempt, since the job was submitted or resumed."""
    resume_limit: Mapped[int | None] = mapped_column(BigInteger)
    """The newest step to go on from, if the user chose one. It holds until an attempt has done so."""
    restart_at: Mapped[datetime | None]
    """Set while it is queued for a restart."""
    created_at: Mapped[datetime] = mapped_column(default=now)
    ended_at: Mapped[datetime | None]
    deleted_at: Mapped[datetime | None] = mapped_column(index=True)
    purge: Mapped[bool] = mapped_column(default=False)

    attempts: Mapped[list["AttemptRow"]] = relationship(
        back_populates="job", order_by="AttemptRow.number", cascade="all, delete", passive_deletes=True
    )
    pods: Mapped[list["PodRow"]] = relationship(order_by="PodRow.id", cascade="all, delete", passive_deletes=True)

    @property
    def kind(self) -> JobKind:
        return JobKind.of(self.spec)


class LabelRow(Row):
    __tablename__ = "labels"
    __table_args__ = (Index(None, "name", "value"),)

    job_key: Mapped[int] = mapped_column(ForeignKey("jobs.key", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class ObjectRow(Row):
    """The `OarlockJob` that a job came from, while both exist."""

    __tablename__ = "objects"

    uid: Mapped[str] = mapped_column(primary_key=True)
    job_key: Mapped[int] = mapped_column(ForeignKey("jobs.key", ondelete="CASCADE"), index=True)
    namespace: Mapped[str]
    suspend: Mapped[bool]


class AttemptRow(Row):
    """Wanted until it has `ended_at`. Once its pods have left it, the platform closes its record."""

    __tablename__ = "attempts"
    __table_args__ = (UniqueConstraint("job_key", "number"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    job_key: Mapped[int] = mapped_column(ForeignKey("jobs.key", ondelete="CASCADE"))
    number: Mapped[int]
    plan: Mapped[dict[str, Any]]
    gpus: Mapped[int]
    pods: Mapped[int]
    nodes: Mapped[list[Any]]
    """Of each pod with GPUs: as planned, and then as scheduled. Like `gpus`, and unlike `pods`, it has spare ones."""
    pool: Mapped[str | None]
    deadline: Mapped[datetime | None]
    points: Mapped[int] = mapped_column(BigInteger, default=0)
    waiting_reason: Mapped[str | None]
    waiting_since: Mapped[datetime | None]
    reason: Mapped[str | None]
    message: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
    traceback: Mapped[str | None]
    cause_time: Mapped[datetime | None]
    first_step: Mapped[int | None] = mapped_column(BigInteger)
    last_step: Mapped[int | None] = mapped_column(BigInteger)
    saved_step: Mapped[int | None] = mapped_column(BigInteger)
    stored_steps: Mapped[list[Any]] = mapped_column(default=list, server_default="[]")
    """Of its restore points in storage that the job may yet resume from, oldest first."""
    memory_step: Mapped[int | None] = mapped_column(BigInteger)
    """Likewise, of the one in its pods' memory."""
    point_step: Mapped[int | None] = mapped_column(BigInteger)
    """Of the newest restore point that it ever had."""
    facts: Mapped[dict[str, Any] | None]
    first_seen_at: Mapped[datetime | None]
    began_at: Mapped[datetime | None]
    ended_at: Mapped[datetime | None]
    removed_at: Mapped[datetime | None]
    """When a pod that it still had was last removed. One that was given up may have written to its prefix till then."""
    closed_at: Mapped[datetime | None] = mapped_column(index=True)
    is_listed: Mapped[bool] = mapped_column(default=False)
    """False if it was closed though storage refused the listing, so its prefix may hold unknown checkpoints."""
    needs_sweep: Mapped[bool] = mapped_column(default=False, index=True)
    stacks_request: Mapped[int] = mapped_column(default=0, server_default="0")
    """How often its ranks' stacks have been asked for."""
    stacks_wanted_until: Mapped[datetime | None]

    job: Mapped[JobRow] = relationship(back_populates="attempts")
    ledgers: Mapped[list["LedgerRow"]] = relationship(cascade="all, delete", passive_deletes=True)


class PodRow(Row):
    """Wanted until it has `retired_at`. It runs one attempt after another, all with the same spec."""

    __tablename__ = "pods"

    id: Mapped[str] = mapped_column(primary_key=True)
    job_key: Mapped[int] = mapped_column(ForeignKey("jobs.key", ondelete="CASCADE"), index=True)
    first_attempt_id: Mapped[str]
    attempt_id: Mapped[str] = mapped_column(index=True)
    """The newest that it has a place in, with `index` and `has_finished`."""
    index: Mapped[int]
    has_finished: Mapped[bool] = mapped_column(default=False)
    is_spare: Mapped[bool] = mapped_column(default=False, server_default=false())
    """It runs no part of that attempt, and counts as having finished it. An elastic job grows into its spare pods."""
    created_at: Mapped[datetime | None] = mapped_column(default=now)
    ranks: Mapped[int]
    gpus: Mapped[int]
    node: Mapped[str | None]
    """As planned, and then as scheduled."""
    avoid: Mapped[list[Any]] = mapped_column(default=list)
    launched: Mapped[bool] = mapped_column(default=False)
    sight: Mapped[str | None]
    waits_for: Mapped[dict[str, Any] | None]
    """These two are what the operator last saw."""
    address: Mapped[dict[str, Any] | None]
    heard_at: Mapped[datetime | None]
    heard_since: Mapped[datetime | None]
    """With no long gap."""
    silent_at: Mapped[datetime | None]
    """When its next heartbeat will be overdue."""
    is_unreachable: Mapped[bool] = mapped_column(default=False)
    retired_at: Mapped[datetime | None]
    stopping_since: Mapped[datetime | None]
    is_given_up: Mapped[bool] = mapped_column(default=False)
    """It was lost, or did not go when it was told to."""
    removed_at: Mapped[datetime | None] = mapped_column(index=True)

    @property
    def is_gone(self) -> bool:
        return self.is_given_up or self.removed_at is not None

    @property
    def is_ready(self) -> bool:
        """It has checked in, and is still heard."""
        return self.heard_at is not None and not self.is_silent

    @property
    def is_silent(self) -> bool:
        return self.silent_at is not None and self.silent_at < now()


class LedgerRow(Row):
    __tablename__ = "ledgers"

    attempt_id: Mapped[str] = mapped_column(ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True)
    rank: Mapped[int] = mapped_column(primary_key=True)
    node: Mapped[str | None]
    totals: Mapped[dict[str, Any]]
    """Seconds by part, and `steps`, `tokens`, `fetch` and `decode`."""
    at_last_step: Mapped[dict[str, Any]]
    marks: Mapped[list[Any]]
    """The totals at two earlier times. What has been added since the first is the recent past."""


class StacksRow(Row):
    """A rank's newest answer to a request for stacks."""

    __tablename__ = "stacks"

    attempt_id: Mapped[str] = mapped_column(ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True)
    rank: Mapped[int] = mapped_column(primary_key=True)
    request: Mapped[int]
    text: Mapped[str]


class ReceiptRow(Row):
    """A report that has been taken in, from the API or from storage."""

    __tablename__ = "receipts"

    attempt_id: Mapped[str] = mapped_column(ForeignKey("attempts.id", ondelete="CASCADE"), primary_key=True)
    pod: Mapped[int] = mapped_column(primary_key=True)
    sequence: Mapped[int] = mapped_column(BigInteger, primary_key=True)


class RecordRow(Row):
    """Added only under the job's lock, so a job's ids become visible in order and a follower misses none."""

    __abstract__ = True

    id: Mapped[int] = mapped_column(Serial, primary_key=True)
    job_key: Mapped[int] = mapped_column(ForeignKey("jobs.key", ondelete="CASCADE"))
    time: Mapped[datetime]


class MetricRow(RecordRow):
    __tablename__ = "metrics"
    # Or SQLite would reuse the ids of points that were rolled back, and a follower's cursor would skip the new ones.
    __table_args__ = (
        Index(None, "job_key", "id"),
        Index(None, "job_key", "name", "step"),
        {"sqlite_autoincrement": True},
    )

    attempt: Mapped[int]
    name: Mapped[str]
    step: Mapped[int] = mapped_column(BigInteger)
    value: Mapped[float]


class AnswersRow(RecordRow):
    """What the model answered at one evaluation."""

    __tablename__ = "answers"
    __table_args__ = (UniqueConstraint("job_key", "step"), {"sqlite_autoincrement": True})

    attempt: Mapped[int]
    step: Mapped[int] = mapped_column(BigInteger)
    prompts: Mapped[int]
    answers: Mapped[list[Any]]


class AnalysisRow(Row):
    """A job's newest scores by class, confusions and worst samples."""

    __tablename__ = "analyses"

    job_key: Mapped[int] = mapped_column(ForeignKey("jobs.key", ondelete="CASCADE"), primary_key=True)
    attempt: Mapped[int]
    sequence: Mapped[int] = mapped_column(BigInteger)
    """Of the report that brought it."""
    step: Mapped[int] = mapped_column(BigInteger)
    content: Mapped[dict[str, Any]]


class SpanRow(Row):
    """Some neighbouring points of one metric, in brief. Times are in seconds since 1970."""

    __tablename__ = "spans"

    job_key: Mapped[int] = mapped_column(ForeignKey("jobs.key", ondelete="CASCADE"), primary_key=True)
    name: Mapped[str] = mapped_column(primary_key=True)
    fold_id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
    """The id of the last point that was folded along with these."""
    place: Mapped[int] = mapped_column(primary_key=True)
    points: Mapped[int]
    mean: Mapped[float]
    low_step: Mapped[int] = mapped_column(BigInteger)
    low_time: Mapped[float]
    low: Mapped[float]
    high_step: Mapped[int] = mapped_column(BigInteger)
    high_time: Mapped[float]
    high: Mapped[float]


class EndingRow(Row):
    """The end of a job or a sweep, until every webhook has been told. It outlives them."""

    __tablename__ = "endings"

    id: Mapped[str] = mapped_column(primary_key=True)
    job: Mapped[dict[str, Any]]
    told: Mapped[list[Any]] = mapped_column(default=list)
    """Digests of addresses, which may themselves be secret."""
    tries: Mapped[int] = mapped_column(default=0)
    due_at: Mapped[datetime] = mapped_column(default=now)


class LogRow(RecordRow):
    __tablename__ = "logs"
    __table_args__ = (Index(None, "job_key", "id"),)

    attempt: Mapped[int]
    pod: Mapped[int]
    rank: Mapped[int | None]
    text: Mapped[str]


class EventRow(RecordRow):
    __tablename__ = "events"
    __table_args__ = (Index(None, "job_key", "id"),)

    attempt: Mapped[int | None]
    reason: Mapped[str]
    message: Mapped[str]


class CheckpointRow(RecordRow):
    """A dropped one keeps its row, so that a manifest that is not yet erased cannot bring it back."""

    __tablename__ = "checkpoints"
    __table_args__ = (UniqueConstraint("job_key", "attempt", "step"),)

    attempt: Mapped[int]
    step: Mapped[int] = mapped_column(BigInteger)
    uri: Mapped[str]
    size: Mapped[int] = mapped_column(BigInteger)
    is_final: Mapped[bool]
    ending: Mapped[str | None]
    """Why its attempt ended with it, before the run's last step."""
    is_finite: Mapped[bool]
    is_only_best: Mapped[bool] = mapped_column(default=False, server_default=false())
    is_set_aside: Mapped[bool] = mapped_column(default=False, server_default=false())
    """The job went back to an earlier one. It is no part of the job's history, and only its user removes it."""
    is_dropped: Mapped[bool] = mapped_column(default=False)
    needs_erasing: Mapped[bool] = mapped_column(default=False, index=True)
