"""Pod 0's part: it starts all pods' ranks together, and decides when their output is published."""

import time
from datetime import UTC, datetime
from functools import partial
from typing import Any, NamedTuple

from oarlock import layout
from oarlock.spec.units import Span
from oarlock.store import open_store, patiently
from oarlock.text import duration, plural, size
from oarlock.wire.manifest import Manifest
from oarlock.wire.report import News, Notice, Start
from oarlock_trainer import limits
from oarlock_trainer.manifests import none_is_whole
from oarlock_trainer.parallel import in_threads
from oarlock_trainer.scripts import snapshots
from oarlock_trainer.scripts.folder import Changes, Content
from oarlock_trainer.scripts.link import Link
from oarlock_trainer.scripts.watch import Watch
from oarlock_trainer.supervisor.pod import LOOK_SECONDS, Pod

_LOGS_ONLY_SECONDS = 300
_UNSETTLED_SECONDS = 900
_LOOKING_SHARE = 0.05


class Look(NamedTuple):
    is_settled: bool
    saves: int
    log_lines: int
    restless: str
    has_ended: bool
    has_succeeded: bool
    has_failed: bool
    has_raised: bool
    pulse: Any


class Conductor:
    def __init__(self, pod: Pod, link: Link, watch: Watch) -> None:
        self._pod, self._link, self._watch = pod, link, watch
        self._store = open_store(pod.setup.plan.storage)
        self._restored: snapshots.Files = {}
        self._published: snapshots.Files = {}
        self._uris: dict[str, str] = {}
        """Where the newest snapshot holds each content."""
        self._number = 0
        self._published_at = self._complained_at = time.monotonic()
        self._counts = (0, 0)
        self._unfinished: str | None = None
        self._tried_at = 0
        self._gap_seconds, self._rest_seconds = Span.parse(pod.spec.checkpoint.every).amount, 0.0

    def conduct(self) -> None:
        self._link.gather()
        self._link.call("prepare")
        start = self._restore()
        self._link.call("start")
        self._watch.begin(start)
        looks = self._look()
        while not all(look.has_ended for look in looks) and not any(look.has_failed for look in looks):
            if self._is_due(looks):
                self._publish(looks, is_final=False)
            looks = self._look()
        if all(look.has_succeeded for look in looks):
            while not self._publish(looks, is_final=True):  # something that the script left running may still write
                looks = self._look()
        elif _counts(looks) != self._counts and all(look.is_settled for look in looks):
            self._publish(looks, is_final=False)
        elif _counts(looks)[0] != self._counts[0] and any(look.has_raised for look in looks):
            self._publish(looks, is_final=False, is_sound=False)
        self._link.call("finish", any(look.has_failed for look in looks))

    def _restore(self) -> Start:
        passed_over: list[str] = []
        for point in self._pod.setup.plan.resume_from:
            if problem := next(filter(None, self._link.call("restore", point.model_dump())), None):
                passed_over.append(f"Snapshot {point.step:,} is damaged, and was passed over: {problem}.")
                self._pod.say(passed_over[-1])
                continue
            self._restored = self._published = files = snapshots.files_of(point)
            self._uris = {content.sha256: f"{point.uri}/{layout.OUTPUT}/{path}" for path, content in files.items()}
            self._number = point.step
            self._pod.say(f"Restored snapshot {point.step:,} of the output: {_describe(files)}.")
            return Start(attempt=point.attempt, step=point.step, passed_over=passed_over)
        if passed_over:
            raise none_is_whole(passed_over)
        return Start()

    def _look(self) -> list[Look]:
        time.sleep(self._rest_seconds)
        began = time.monotonic()
        looks = [Look(*answer) for answer in self._link.call("look")]
        self._watch.hear([look.pulse for look in looks])
        self._rest_seconds = min(5.0, max(LOOK_SECONDS / 2, (time.monotonic() - began) / _LOOKING_SHARE))
        return looks

    def _is_due(self, looks: list[Look]) -> bool:
        now, (saves, log_lines) = time.monotonic(), _counts(looks)
        if (saves, log_lines) == self._counts:
            self._complained_at = now
            return False
        if now - self._complained_at > _UNSETTLED_SECONDS + self._gap_seconds:
            self._complain(looks)
        gap = self._gap_seconds if saves != self._counts[0] else max(self._gap_seconds, _LOGS_ONLY_SECONDS)
        is_first = not self._number and saves != self._counts[0]
        is_worth_a_try = self._unfinished is None or saves != self._tried_at
        return (
            all(look.is_settled for look in looks) and is_worth_a_try and (is_first or now - self._published_at >= gap)
        )

    def _complain(self, looks: list[Look]) -> None:
        restless = next((look.restless for look in looks if not look.is_settled), None)
        why = f"{restless} keeps changing or stays open" if restless else f"{self._unfinished} is missing"
        message = (
            f"The output has not been published for {duration(time.monotonic() - self._published_at)}, since {why}."
            " A restart would lose it. Lower `checkpoint.settle`, or write that file elsewhere."
        )
        self._complained_at = time.monotonic()
        self._pod.say(message)
        self._pod.outbox.add(News(events=[Notice(time=datetime.now(UTC), reason="OutputUnsettled", message=message)]))

    def _publish(self, looks: list[Look], *, is_final: bool, is_sound: bool = True) -> bool:
        """One that is not sound can be downloaded, and is never restored."""
        answers = self._link.call("copy", list(self._uris))
        if None in answers:
            return False
        changes = [Changes({path: Content(*item) for path, item in written.items()}, gone) for written, gone in answers]
        files = snapshots.merge(self._restored, changes)
        self._unfinished, self._tried_at = snapshots.unfinished_save(files, self._published), _counts(looks)[0]
        if self._unfinished and not is_final and is_sound:
            return False
        self._store_files(self._number + 1, files, changes)
        self._number, self._published, self._counts = self._number + 1, files, _counts(looks)
        self._published_at = self._complained_at = time.monotonic()
        self._pod.say(f"Published snapshot {self._number:,} of the output: {_describe(files)}.")
        self._pod.outbox.commit(self._manifest(files, is_final=is_final).model_copy(update={"is_finite": is_sound}))
        return True

    def _store_files(self, number: int, files: snapshots.Files, changes: list[Changes]) -> None:
        """What is in storage already is copied there. The rest is uploaded by a pod that has it."""
        uploads: list[dict[str, str]] = [{} for _ in changes]
        copies = {}
        for path, content in files.items():
            if content.sha256 in self._uris:
                copies[snapshots.key_of(number, path)] = self._uris[content.sha256]
            else:
                pod = next(pod for pod, theirs in enumerate(changes) if theirs.written.get(path) == content)
                uploads[pod][snapshots.key_of(number, path)] = content.sha256
        self._link.call("upload", uploads)
        list(in_threads(self._copy, copies.items(), snapshots.THREADS))
        self._uris = {
            content.sha256: self._store.uri(snapshots.key_of(number, path)) for path, content in files.items()
        }

    def _copy(self, copy: tuple[str, str]) -> None:
        patiently(partial(self._store.copy, *copy), seconds=limits.STORAGE_OUTAGE_SECONDS)

    def _manifest(self, files: snapshots.Files, *, is_final: bool) -> Manifest:
        return Manifest(
            step=self._number,
            total_steps=self._number if is_final else 0,
            time=datetime.now(UTC),
            ranks=self._pod.setup.plan.placement.ranks,
            order_version=0,
            files=list(snapshots.as_listed(files)),
            description={},
        )


def _counts(looks: list[Look]) -> tuple[int, int]:
    return sum(look.saves for look in looks), sum(look.log_lines for look in looks)


def _describe(files: snapshots.Files) -> str:
    return f"{plural(len(files), 'file')}, {size(sum(content.size for content in files.values()))}"
