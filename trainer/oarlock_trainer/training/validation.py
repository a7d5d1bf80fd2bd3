"""What follows from an evaluation: its point, the search for leaks, and keeping the best weights."""

from contextlib import ExitStack

from oarlock_trainer.checkpoint.best import Leaderboard
from oarlock_trainer.checkpoint.staging import alone, is_finite
from oarlock_trainer.checkpoint.state import Part
from oarlock_trainer.checkpoint.writer import CheckpointWriter
from oarlock_trainer.errors import DivergedError, ValidationLossError
from oarlock_trainer.model_state.stash import preserved
from oarlock_trainer.runtime.stop import Stop
from oarlock_trainer.task import Context
from oarlock_trainer.telemetry.metrics import Recorder, Tally
from oarlock_trainer.telemetry.validation_leaks import LeakSearch
from oarlock_trainer.training.learner import Learner

_LARGEST_WEIGHT = 1e6  # the training loss is from before the update, and does not show that the last one blew up


class Validation:
    def __init__(
        self, context: Context, learner: Learner, recorder: Recorder, writer: CheckpointWriter, leaks: LeakSearch
    ) -> None:
        self._learner, self._recorder, self._writer, self._leaks = learner, recorder, writer, leaks
        self._gang = context.gang
        self._leaderboard = Leaderboard(context.spec.checkpoint, context.plan.best_score)

    def run(self, step: int, stop: Stop, *, is_last: bool, has_checkpoint: bool) -> bool:
        """A collective. False if it was cut off. A step that has a checkpoint needs no other copy of its weights."""
        tally = self._learner.evaluator.evaluate(self._learner.sync.agreement, stop)
        if tally is None or (values := self._record(step, tally)) is None:
            return False
        self._leaks.after_evaluation(step, self._recorder.background, is_last=is_last)
        if self._leaderboard.admits(step, values):
            self._writer.forget_best(but=self._leaderboard.steps)
            if not has_checkpoint:
                self._keep_weights(step)
        return True

    def _record(self, step: int, tally: Tally) -> dict[str, float] | None:
        try:
            return self._recorder.record_evaluation(step, tally)
        except ValidationLossError as error:
            if self._recorder.is_training_sound and all(is_finite(part, _LARGEST_WEIGHT) for part in self._weights()):
                raise
            raise DivergedError(error.symptom) from None

    def _keep_weights(self, step: int) -> None:
        """Between syncs the ranks average once more, which gives the very weights that were scored."""
        sync = self._learner.sync
        with ExitStack() as stack:
            if not sync.agreement.parameters or (sync.averages_statistics and not sync.agreement.buffers):
                stack.enter_context(preserved(sync.model))
                sync.agree(sync.agreement)
            if self._gang.is_leader:
                self._writer.keep_best(step, self._weights())

    def _weights(self) -> list[Part]:
        return alone(self._learner.state).model_parts()
