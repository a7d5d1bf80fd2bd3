"""Pod 0 removes its attempt's older restore points itself, so that none pile up while the platform is away.

A pod that was given up may run on. The platform marks its prefix before it lists it, and the pod looks for that mark
after it has written what supersedes a point. So either the listing has the newer one, or the older one stays.
"""

from contextlib import suppress

from oarlock.store import ObjectNotFoundError, Store, StoreError, layout


class StoredPoints:
    def __init__(self, store: Store) -> None:
        self._store, self._steps, self._checkpoint_step = store, list[int](), 0
        self._is_given_up = False

    def note_point(self, step: int) -> None:
        self._steps.append(step)
        self._remove_superseded()

    def note_checkpoint(self, step: int) -> None:
        """One that a job can resume from."""
        self._checkpoint_step = step
        self._remove_superseded()

    def _remove_superseded(self) -> None:
        kept = [step for step in self._steps if step > self._checkpoint_step][-layout.RESTORE_POINTS_KEPT :]
        if not (superseded := [step for step in self._steps if step not in kept]):
            return
        with suppress(StoreError):  # the next call tries again, and the platform sweeps up in the end
            if not self._is_given_up and self._is_marked():
                self._is_given_up, self._steps = True, []  # those so far are the platform's to remove
                return
            for step in superseded:
                self._store.delete(layout.restore_point_prefix(step))
                self._steps.remove(step)

    def _is_marked(self) -> bool:
        try:
            self._store.read(layout.GIVEN_UP)
        except ObjectNotFoundError:
            return False
        return True
