"""Pod 0 removes its attempt's older restore points itself, so that none pile up while the platform is away."""

from contextlib import suppress

from oarlock.store import Store, StoreError, layout


class StoredPoints:
    def __init__(self, store: Store) -> None:
        self._store, self._steps, self._checkpoint_step = store, list[int](), 0

    def note_point(self, step: int) -> None:
        self._steps.append(step)
        self._remove_superseded()

    def note_checkpoint(self, step: int) -> None:
        """One that a job can resume from."""
        self._checkpoint_step = step
        self._remove_superseded()

    def _remove_superseded(self) -> None:
        kept = [step for step in self._steps if step > self._checkpoint_step][-layout.RESTORE_POINTS_KEPT :]
        with suppress(StoreError):  # the next call tries again, and the platform sweeps up in the end
            for step in [step for step in self._steps if step not in kept]:
                self._store.delete(layout.restore_point_prefix(step))
                self._steps.remove(step)
