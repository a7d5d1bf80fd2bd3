"""What a file's name and first bytes suggest that it is.

Every file is stored whatever these say. They decide only what a snapshot waits for, and what it stores first.
"""

import json
import os
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import IO

_SAVE_SUFFIX = re.compile(
    r"\.(pt|pth|ckpt|safetensors|bin|distcp|pdparams|h5|keras|onnx|gguf|msgpack|pkl|pickle|npz)(\.(tar|tmp|part)\w*)?$"
)
_SAVE_WORD = re.compile(r"weight|optim|model|state|ckpt|check_?point|sched|scaler|snapshot|param", re.IGNORECASE)
_SAVE_FOLDER = re.compile(r"(check_?point|ckpt|step|iter(ation)?|epoch|snapshot|save)s?[-_=]?\d+[^/]*/", re.IGNORECASE)
_SAVE_MAGIC = re.compile(rb'PK\x03\x04.{26}[^/]*/data\.pkl|\x80[\x02-\x05]|.{4}\0{4}\{"', re.DOTALL)
_CACHE_FOLDER = re.compile(
    r"/(([^/]*[-_.])?(cache|downloads?|pretrained|hub)|(models|datasets)--[^/]*)/", re.IGNORECASE
)
_DATA_FOLDER = re.compile(r"/([^/]*[-_.])?(data(sets?)?|corpus)([-_.][^/]*)?/", re.IGNORECASE)
_LOG_NAME = re.compile(r"\.(log|out|err|wandb)$|tfevents[^/]*$")
_LOG_WORD = re.compile(r"log(s|ger)?(\b|_)|loss|metric|histor|progress|stat(s|us)|\.(csv|tsv|jsonl)$", re.IGNORECASE)
_SHARD_NUMBER = re.compile(r"(rank|shard|layer|part|chunk|expert|state|-of)[-_]?\d|\.distcp$", re.IGNORECASE)
_NOT_TEXT = re.compile(rb"[\x00-\x07\x0e-\x1a]")
_DIGITS = re.compile(r"\d+(\.\d+)?")
_RANDOM_ID = re.compile(r"(?=[a-f]*\d)[0-9a-f]{8}(-?[0-9a-f]{4})*[0-9a-f]*(?![a-z])", re.IGNORECASE)
_OPTIMIZER = re.compile(r"optim|(?<![a-z])opt(?![a-z])", re.IGNORECASE)
_LEGACY_TORCH = b"\x80\x02\x8a\x0a"

HEAD_BYTES = 256


def is_data(path: str) -> bool:
    """In a folder where scripts put what they download."""
    if _SAVE_FOLDER.search(path):
        return False
    return bool(_CACHE_FOLDER.search(path) or (_DATA_FOLDER.search(path) and not _SAVE_WORD.search(_name(path))))


def is_archive(path: str) -> bool:
    return path.lower().endswith((".tar", ".gz", ".tgz", ".zip", ".xz", ".bz2", ".7z", ".parquet", ".arrow"))


def is_save(path: str, head: bytes = b"") -> bool:
    if is_data(path) or is_log_name(path) or is_media(path):
        return False
    has_save_name = _SAVE_WORD.search(_name(path)) and not _LOG_WORD.search(_name(path))
    return has_save_format(path, head) or bool(has_save_name or _SAVE_FOLDER.search(path))


def is_media(path: str) -> bool:
    return path.lower().endswith((".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tif", ".webp", ".wav", ".flac", ".mp4"))


def has_save_format(path: str, head: bytes = b"") -> bool:
    return bool(_SAVE_SUFFIX.search(path) or _SAVE_MAGIC.match(head))


def is_save_folder(path: str) -> bool:
    return _SAVE_FOLDER.search(f"{path}/") is not None


def is_log_name(path: str) -> bool:
    return _LOG_NAME.search(path) is not None


def has_log_word(path: str) -> bool:
    return _LOG_WORD.search(path.partition("/")[2].removesuffix(".jsonl").removesuffix(".csv")) is not None


def is_sqlite(head: bytes) -> bool:
    """It can be read while it is open, as after a power cut."""
    return head.startswith(b"SQLite format 3\0")


def database_of(path: str) -> str:
    return re.sub(r"-(wal|journal|shm)$", "", path)


def is_lines(head: bytes, added: bytes) -> bool:
    """Text that grows by lines, and is not one JSON document."""
    return (
        b"\n" in added.replace(b"\r", b"\n") and not _NOT_TEXT.search(head + added) and not re.match(rb"[\[{]\n", head)
    )


def is_occasional(path: str) -> bool:
    """Only some saves write it."""
    return "best" in path.lower()


def are_partners(path: str, other: str) -> bool:
    """The other is an optimizer's state, or another rank's share."""
    is_sibling = bool(_SHARD_NUMBER.search(_name(path))) and without_numbers(path) == without_numbers(other)
    return is_sibling or bool(_OPTIMIZER.search(_name(other)) and has_save_format(other) and has_save_format(path))


def role_in_save(path: str) -> str:
    """The same for a file and for its successors, such as `step-100/model.pt` and `step-200/model.pt`."""
    folder, _, name = path.rpartition("/")
    is_shard = _SHARD_NUMBER.search(name) or is_save_folder(folder)
    return f"{without_numbers(folder)}/{_RANDOM_ID.sub('#', name) if is_shard else without_numbers(name)}"


def without_numbers(path: str) -> str:
    return _DIGITS.sub("#", _RANDOM_ID.sub("#", path))


def is_cut_off(path: Path, *, name: str = "") -> bool:
    """Torch's files, pickles and safetensors tell where they end. `name` is the original's, if this is a copy."""
    name = name or path.name
    with suppress(OSError), path.open("rb") as file:
        head, size = file.read(8), path.stat().st_size
        if head.startswith(b"PK\x03\x04"):
            return _is_unfinished_zip(file)
        is_pickle = re.match(rb"\x80[\x02-\x05]", head) and not head.startswith(_LEGACY_TORCH)
        if is_pickle and re.search(r"\.(pkl|pickle|p|pt|pth|ckpt|joblib)$", name):
            return os.pread(file.fileno(), 1, size - 1) != b"."
        if name.endswith(".safetensors") and head[4:] == bytes(4):
            try:
                header = json.loads(file.read(int.from_bytes(head, "little")))
                ends = [tensor["data_offsets"][1] for key, tensor in header.items() if key != "__metadata__"]
            except (ValueError, KeyError, TypeError, AttributeError):
                return True
            return bool(size < file.tell() + max(ends, default=0))
        return not size and has_save_format(name)
    return False


def _is_unfinished_zip(file: IO[bytes]) -> bool:
    """After an error, torch still ends its file, which then holds little more than a version."""
    try:
        names = {name.partition("/")[2] for name in zipfile.ZipFile(file).namelist()}
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return True
    return "version" in names and names <= {"version", "byteorder", ".data/serialization_id", ".format_version"}


def _name(path: str) -> str:
    return path.rpartition("/")[2]
