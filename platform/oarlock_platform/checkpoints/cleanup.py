"""Removes from storage what the database has let go. A flag is cleared last, so an interrupted sweep is made again."""

import logging
from collections import defaultdict
from collections.abc import Iterable

from pydantic import ValidationError
from sqlalchemy import select, update

from oarlock.store import ObjectNotFoundError, Store, StoreError, StoreUnavailableError, layout, open_store
from oarlock.wire.manifest import Manifest
from oarlock_platform.db.database import Database
from oarlock_platform.db.tables import AttemptRow, CheckpointRow
from oarlock_platform.state.attempt_lifecycle import lock_attempt
from oarlock_platform.state.checkpoint_records import held_uris, written_by

log = logging.getLogger(__name__)

_IS_KEPT = ~CheckpointRow.is_dropped | CheckpointRow.uri.in_(held_uris())
_IS_DUE = CheckpointRow.needs_erasing & CheckpointRow.uri.not_in(held_uris())
JOBS_WITH_DROPPED = select(CheckpointRow.job_key).where(_IS_DUE).distinct()
UNSWEPT_ATTEMPTS = select(AttemptRow).where(AttemptRow.needs_sweep)


def erase_dropped(database: Database, job_key: int) -> None:
    """Shared contents go before the manifest that tells of them."""
    with database.read() as session:
        uris = list(session.scalars(select(CheckpointRow.uri).filter_by(job_key=job_key).where(_IS_DUE)))
    _remove_unlisted(database, job_key, {content for uri in uris for content in _contents_of(uri) or ()})
    for uri in uris:
        parent, _, name = uri.rpartition("/")
        open_store(parent).delete(name)
        with database.write() as session:
            session.execute(update(CheckpointRow).filter_by(needs_erasing=True, uri=uri).values(needs_erasing=False))


def _contents_of(uri: str) -> Iterable[tuple[str, str]] | None:
    """The job's prefix and the key of each. None if the manifest cannot tell."""
    try:
        manifest = Manifest.model_validate_json(open_store(uri).read(layout.MANIFEST))
    except ObjectNotFoundError:
        return ()
    except ValidationError:
        return None
    return [(layout.job_uri(uri), file.stored) for file in manifest.files if file.stored]


def _remove_unlisted(database: Database, job_key: int, contents: set[tuple[str, str]]) -> None:
    """A pod lists again only what its newest checkpoint lists, and what it has stored ahead."""
    if not contents:
        return
    with database.read() as session:
        kept = list(session.scalars(select(CheckpointRow.uri).filter_by(job_key=job_key).where(_IS_KEPT)))
        attempts = session.execute(select(AttemptRow.number, AttemptRow.closed_at).filter_by(job_key=job_key)).all()
    ahead = tuple(layout.content(number, layout.AHEAD, "") for number, closed_at in attempts if not closed_at)
    if not attempts:
        return  # the job was deleted and took its rows along, but its files are to stay
    for uri in kept:
        if (listed := _contents_of(uri)) is None:
            return  # its user may still repair it
        contents = contents.difference(listed)
    by_prefix: dict[str, list[str]] = defaultdict(list)
    for prefix, key in contents:
        by_prefix[prefix] += [] if key.startswith(ahead) else [key]
    for prefix, keys in by_prefix.items():
        open_store(prefix).remove(keys)


def sweep_attempt(database: Database, attempt: AttemptRow) -> None:
    """Half-written checkpoints, those that a pod wrote after its attempt was closed, and dropped restore points."""
    store = open_store(attempt.plan["storage"])
    with database.read() as session:
        kept = written_by(attempt).where(_IS_KEPT)
        known = {row.step for row in session.scalars(kept)}
        if session.get(AttemptRow, attempt.id) is None:
            return  # the job was deleted and took its rows along, but its files are to stay
    keys = [item.key for item in store.list()]
    for step in {layout.parse_checkpoint_file(key) for key in keys} - known:
        if step is not None:
            store.delete(layout.checkpoint_prefix(step))
    _erase_restore_points(store, keys, but=attempt.stored_steps)
    prefix, _, own = attempt.plan["storage"].rpartition("/")
    contents = {(prefix, f"{own}/{key}") for key in keys if key.startswith(f"{layout.CONTENTS}/")}
    _remove_unlisted(database, attempt.job_key, contents)
    try:
        store.discard_unfinished()
    except StoreUnavailableError:
        raise
    except StoreError as error:  # it needs rights of its own, and a bucket's lifecycle rule can do the same
        log.warning("%s", error)
    with database.write() as session:
        locked = lock_attempt(session, attempt.id)
        if locked and (locked.removed_at, locked.stored_steps) == (attempt.removed_at, attempt.stored_steps):
            locked.needs_sweep = False


def _erase_restore_points(store: Store, keys: list[str], *, but: list[int]) -> None:
    if not but:
        store.delete(layout.RESTORE_POINTS)
        return
    for step in {layout.parse_restore_point_file(key) for key in keys}.difference(but):
        if step is not None:
            store.delete(layout.restore_point_prefix(step))
