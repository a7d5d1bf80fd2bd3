"""A job keeps its numbers of samples. With others, its steps and its splits would hold other samples than before."""

import json

from oarlock.wire.plan import Plan
from oarlock_trainer.errors import BadDataError
from oarlock_trainer.runtime.input_records import read_record, write_record

_RECORD = "samples.json"


def pin_sample_counts(plan: Plan, train: int, validation: int) -> None:
    """For rank 0. A job with no checkpoint has nothing that rests on the earlier numbers."""
    counts = {"train": train, "validation": validation}
    record = read_record(plan.earlier_storage, _RECORD) if plan.resume_from else None
    if record and (before := json.loads(record)) != counts:
        raise BadDataError(
            f"The job's data has changed: it began with {before['train']:,} training and {before['validation']:,}"
            f" validation samples, and the task now gives {train:,} and {validation:,}. Put the data back and run"
            f" `oarlock resume {plan.job_id}`, or submit a new job with `initFrom: {plan.job_id}` to keep the weights."
        )
    write_record(plan.storage, _RECORD, json.dumps(counts).encode())
