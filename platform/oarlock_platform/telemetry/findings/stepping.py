"""Straggler, SyncBound and GpuUnderused."""

from statistics import fmean, median

from oarlock._internal.formatting import size
from oarlock.spec.fields.kinds import JobKind
from oarlock.wire.job import Finding
from oarlock.wire.reasons import FindingCode, LedgerPart
from oarlock_platform.telemetry.findings.record import RankRecord, Record
from oarlock_platform.telemetry.findings.time_shares import gain_from, has_stepped, stepping_share

GPU_POINTS = 6
_SYNC_THRESHOLD, _LAG_THRESHOLD, _IDLE_THRESHOLD = 0.25, 0.4, 0.5
_SHARE_WITH_AUTO = 0.05
_ESTIMATED_FROM_SECONDS = 0.02


def straggler(record: Record) -> Finding | None:
    if not has_stepped(record) or len(record.ranks) < 2:
        return None
    slowest = max(record.ranks, key=_own_seconds)
    others = [rank for rank in record.ranks if rank is not slowest]
    own, usual = _own_seconds(slowest), median(map(_own_seconds, others))
    fewest, some_have_more = divmod(record.spec.batch_size, len(record.ranks))
    fair = usual * (fewest + bool(some_have_more)) / fewest
    waiting = median(rank.share(LedgerPart.SYNC) for rank in others) - slowest.share(LedgerPart.SYNC)
    if not fair or not record.exceeds(FindingCode.STRAGGLER, min(own / fair - 1, 2 * waiting), _LAG_THRESHOLD):
        return None
    data_lag = slowest.share(LedgerPart.DATA) - median(rank.share(LedgerPart.DATA) for rank in others)
    part = "its disk, its route to storage and its cores" if data_lag > waiting / 2 else "its device and its cores"
    return Finding(
        code=FindingCode.STRAGGLER,
        evidence=f"Rank {slowest.rank}{f', on {slowest.node},' if slowest.node else ''} needs {1000 * own:,.1f} ms for"
        f" a step, and the others {1000 * usual:,.1f} ms. They wait for it {waiting:.0%} of the time.",
        advice=f"See what else uses {part}. To move the job, cordon the node, then suspend and resume.",
        figures={"rank": slowest.rank, "stepSeconds": own, "usualStepSeconds": usual, "share": waiting},
    )


def _own_seconds(rank: RankRecord) -> float:
    return rank.stepping * (1 - rank.share(LedgerPart.SYNC)) / rank.recent["steps"]


def sync_bound(record: Record) -> Finding | None:
    if not has_stepped(record) or len(record.ranks) < 2:
        return None
    last = min(record.ranks, key=lambda rank: rank.share(LedgerPart.SYNC))  # it waits for the network alone
    spec, share = record.spec, last.share(LedgerPart.SYNC)
    if not has_synced_enough(record) or not record.exceeds(FindingCode.SYNC_BOUND, share, _SYNC_THRESHOLD):
        return None
    finding = Finding(
        code=FindingCode.SYNC_BOUND,
        evidence=f"{share:.0%} of each step goes to syncing {size(record.facts.weight_bytes)} of weights.",
        advice="Use fewer `nodes`, or a larger `batchSize` in a new job.",
        figures={"share": share, "weightBytes": record.facts.weight_bytes},
    )
    if max(0, record.step - last.recent["steps"]) < spec.sync.warmup_steps:
        finding.advice = f"It ends with the warm-up, at step {spec.sync.warmup_steps:,}. Or lower `sync.warmupSteps`."
    elif spec.sync_interval != "auto":
        finding.advice, finding.changes = "Set `syncInterval: auto`.", {"syncInterval": "auto"}
        if _own_seconds(last) >= _ESTIMATED_FROM_SECONDS:  # in shorter steps, the syncing also slows the rest
            finding.gain = gain_from(stepping_share(record) * (share - _SHARE_WITH_AUTO) / (1 - _SHARE_WITH_AUTO))
    return finding


def has_synced_enough(record: Record) -> bool:
    """`auto` begins with a sync that it waits for, which says nothing of the later ones."""
    rank, interval = record.ranks[0], record.spec.sync_interval
    steps = rank.whole["steps"]
    return rank.recent["steps"] < steps if isinstance(interval, str) else steps >= 3 * interval


def gpu_underused(record: Record) -> Finding | None:
    readings = [fmean(points) for points in record.gpu_utilisation if len(points) >= GPU_POINTS]
    if not readings or not record.exceeds(FindingCode.GPU_UNDERUSED, 1 - (busy := median(readings)), _IDLE_THRESHOLD):
        return None
    spec, memory = record.spec, f", with {size(record.gpu_memory)} of memory in use" if record.gpu_memory else ""
    if spec.kind == JobKind.SCRIPT:
        advice = "Give the script larger batches or more loader workers, or fewer GPUs."
    else:
        field = "`microBatchSize`" if spec.micro_batch_size else "`batchSize` in a new job"
        advice = f"Raise {field}{'' if spec.compile else ', set `compile: true`'}, or use fewer GPUs."
    evidence = f"A GPU is busy {busy:.0%} of the time{memory}."
    return Finding(code=FindingCode.GPU_UNDERUSED, evidence=evidence, advice=advice, figures={"utilisation": busy})
