"""A job's attempts, one after another, as a process in one of their pods finds them."""

from oarlock.wire.plan import ResumePoint
from support.trainer.ranks import pod_setup


class Attempts:
    def __init__(self, folder, monkeypatch, job_id="job"):
        self.folder, self._monkeypatch, self._job_id = folder, monkeypatch, job_id
        self._prefixes, self.pin = [], None

    def start(self, spec, *, has_checkpoint=True, **plan_fields):
        """The next attempt, in its pod 0."""
        setup, storage = pod_setup(self.folder, spec), str(self.folder / f"{self._job_id}-{len(self._prefixes) + 1}")
        points = [ResumePoint(attempt=1, step=1, uri="unread")] if self._prefixes and has_checkpoint else []
        fields = {"job_id": self._job_id, "storage": storage, "earlier_storage": self._prefixes[::-1], "pin": self.pin}
        setup.plan = setup.plan.model_copy(update=fields | {"resume_from": points} | plan_fields)
        self._prefixes.append(storage)
        self.setup = setup
        self.enter_pod(0)
        return setup

    def enter_pod(self, number):
        self.scratch = self.folder / f"pod-{self._job_id}-{len(self._prefixes)}-{number}"
        self.scratch.mkdir(parents=True)
        (file := self.scratch / "setup.json").write_text(self.setup.model_dump_json())
        variables = {"OARLOCK_SETUP_FILE": file, "OARLOCK_WORK_DIR": self.scratch, "OARLOCK_POD_INDEX": number}
        for name, value in variables.items():
            self._monkeypatch.setenv(name, str(value))
