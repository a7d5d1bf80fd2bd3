"""How a job reads its dataset: in which pieces it fetches, and what it keeps in the node's cache."""

from dataclasses import dataclass, replace
from pathlib import Path

from oarlock._internal.formatting import size
from oarlock.wire.dataset import PixelRange, Profile
from oarlock.wire.plan import CacheSetup
from oarlock.wire.report import CacheFit
from oarlock_trainer.data.index.index import Summary
from oarlock_trainer.data.storage.cache import Cache, Shelf
from oarlock_trainer.data.storage.extents import LARGEST_PAGED_BYTES, PAGE_BYTES

_PIXELS_VERSION = 2
"""Raise it when `decode` would give other pixels, so that old entries are not served."""
_MARGIN = 1.15  # sizes are estimated from a few samples, and files take whole disk blocks
_BLOCK_BYTES = 4096


@dataclass(frozen=True)
class Access:
    index_folder: Path
    packs: str
    fingerprint: str
    as_of: float | None
    cache: CacheSetup
    decode_size: int | None
    raw_allowance: int = 0
    decoded_allowance: int = 0
    is_paged: bool = False
    run_length: int = 1
    pixel_range: PixelRange = "type"

    @property
    def shelf_prefix(self) -> str:
        # Nothing tells a later job whether an object that was never listed has changed, so it starts afresh.
        return self.fingerprint if self.as_of is None else f"{self.fingerprint}-{self.as_of:.0f}"

    def open_shelves(self) -> tuple[Shelf, Shelf]:
        scale = "_".join(map(repr, self.pixel_range)) if isinstance(self.pixel_range, tuple) else self.pixel_range
        cache, decoded = Cache(self.cache), f"{self.shelf_prefix}-decoded{_PIXELS_VERSION}-{self.decode_size}-{scale}"
        raw = cache.shelf(raw_shelf_name(self.shelf_prefix), self.raw_allowance)
        return raw, cache.shelf(decoded, self.decoded_allowance)


def raw_shelf_name(prefix: str) -> str:
    return f"{prefix}-raw"


def fits_in_pages(stored_bytes: int, room_bytes: int) -> bool:
    return 0 < stored_bytes <= LARGEST_PAGED_BYTES and stored_bytes * _MARGIN + PAGE_BYTES / 16 <= room_bytes


def keeping_raw(access: Access, summary: Summary, room_bytes: int) -> Access:
    """For the first look at the data, before its decoded size is known."""
    is_paged = summary.in_containers and fits_in_pages(summary.file_bytes, room_bytes)
    return replace(access, raw_allowance=room_bytes, is_paged=is_paged)


def measure_fit(access: Access, summary: Summary, profile: Profile, room_bytes: int, *, is_far: bool) -> CacheFit:
    access, samples = keeping_raw(access, summary, room_bytes), summary.train + summary.validation
    stored = summary.file_bytes if access.is_paged else summary.bytes or samples * profile.stored_bytes
    raw = int(stored * _MARGIN + (0 if summary.in_containers else samples * _BLOCK_BYTES / 2)) if is_far else 0
    can_decode = summary.records is None and access.decode_size is not None
    decoded = int(samples * (profile.decoded_bytes + _BLOCK_BYTES) * _MARGIN) if can_decode else 0
    return CacheFit(room=room_bytes, stored=raw, decoded=decoded)


def share_out(access: Access, summary: Summary, measured: CacheFit) -> tuple[Access, str]:
    """Decoded images save the most work. Stored bytes are kept too if both fit, or alone if only they do."""
    room_bytes, raw, decoded = measured.room, measured.stored, measured.decoded
    access = keeping_raw(access, summary, room_bytes)
    if raw + decoded <= room_bytes:
        for_raw, fit = raw if decoded else room_bytes, "all of it fits"
    elif 0 < decoded <= max(room_bytes, raw):
        for_raw, fit = 0, "the decoded images fit" if decoded <= room_bytes else "it does not all fit"
    else:
        for_raw = min(raw, room_bytes)
        fit = "the files fit, and some decoded images" if 0 < raw <= room_bytes else "it does not all fit"
    for_decoded, is_paged = room_bytes - for_raw if decoded else 0, access.is_paged and for_raw > 0
    shared = replace(access, raw_allowance=for_raw, decoded_allowance=for_decoded, is_paged=is_paged)
    needs = [f"{size(count)} {kind}" for count, kind in ((raw, "as stored"), (decoded, "decoded")) if count]
    if not needs:
        return shared, "Cache: not needed, since the samples are read from this machine's disk as they are."
    return shared, f"Cache: {size(room_bytes)} for about {' and '.join(needs)}: {fit}."
