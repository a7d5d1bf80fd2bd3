"""Reads the scalars in a TensorBoard event file: protocol buffers, each framed by its length and checksums.

The few fields are decoded here, since the `tensorboard` package would bring a web server and gRPC into every image.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import IO, NamedTuple

_HEADER, _FOOTER_BYTES = struct.Struct("<QI"), 4
_LONGEST_RECORD_BYTES = 2**20  # longer ones are pictures and graphs
_VARINT, _DELIMITED, _FIXED_BYTES = 0, 2, {1: 8, 5: 4}
# The numbers of the fields, as in event.proto, summary.proto and tensor.proto.
_WALL_TIME, _STEP, _SUMMARY = 1, 2, 5
_TAG, _SIMPLE_VALUE, _TENSOR, _METADATA = 1, 2, 8, 9
_DTYPE, _CONTENT = 1, 4
_DTYPES = {1: ("<f", 5), 2: ("<d", 6), 3: ("<i", 7), 9: ("<q", 10), 19: ("<e", 13)}
"""How a number of each type is packed, and the field that lists them."""


class Scalar(NamedTuple):
    tag: str
    step: int
    time: float
    value: float


def read_scalars(file: IO[bytes], size: int, *, most_records: int) -> list[Scalar]:
    """From where the file stands. It is left at the first record that is not whole."""
    scalars: list[Scalar] = []
    for _ in range(most_records):
        start, header = file.tell(), file.read(_HEADER.size)
        length, checksum = _HEADER.unpack(header) if len(header) == _HEADER.size else (0, None)
        end = start + _HEADER.size + length + _FOOTER_BYTES
        if end > size or checksum != _masked_crc32c(header[:8]):
            file.seek(start)
            break
        if length <= _LONGEST_RECORD_BYTES:
            with suppress(IndexError, KeyError, struct.error):
                scalars += _scalars(file.read(length))
        file.seek(end)
    return scalars


@lru_cache(maxsize=1024)
def _masked_crc32c(content: bytes) -> int:
    crc = 0xFFFFFFFF
    for byte in content:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    crc ^= 0xFFFFFFFF
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def _scalars(record: bytes) -> Iterator[Scalar]:
    event = dict(_fields(record))
    [time], step = struct.unpack("<d", event.get(_WALL_TIME, bytes(8))), _integer(event.get(_STEP, b"\0"))
    for _, entry in _fields(event.get(_SUMMARY, b"")):
        fields = dict(_fields(entry))
        if (value := _value(fields)) is not None:
            yield Scalar(fields.get(_TAG, b"").decode(errors="replace"), step, time, value)


def _value(fields: dict[int, bytes]) -> float | None:
    if _SIMPLE_VALUE in fields:
        return float(struct.unpack("<f", fields[_SIMPLE_VALUE])[0])
    plugin = dict(_fields(dict(_fields(fields.get(_METADATA, b""))).get(1, b""))).get(1, b"scalars")
    tensor = dict(_fields(fields.get(_TENSOR, b"")))
    if plugin != b"scalars" or (dtype := _integer(tensor.get(_DTYPE, b"\0"))) not in _DTYPES:
        return None
    packing, listing = _DTYPES[dtype]
    content = tensor.get(_CONTENT) or tensor.get(listing, b"")
    if _CONTENT not in tensor and packing not in ("<f", "<d"):
        if not content or _after_varint(content, 0) != len(content):
            return None
        content = struct.pack("<q", _integer(content))[: struct.calcsize(packing)]
    return float(struct.unpack(packing, content)[0]) if len(content) == struct.calcsize(packing) else None


def _fields(message: bytes) -> Iterator[tuple[int, bytes]]:
    end = 0
    while end < len(message):
        start = _after_varint(message, end)
        number, kind = divmod(_integer(message[end:start]), 8)
        if kind == _VARINT:
            end = _after_varint(message, start)
        elif kind == _DELIMITED:
            length_at, start = start, _after_varint(message, start)
            end = start + abs(_integer(message[length_at:start]))
        else:
            end = start + _FIXED_BYTES[kind]
        yield number, message[start:end]


def _after_varint(content: bytes, at: int) -> int:
    while content[at] & 0x80:
        at += 1
    return at + 1


def _integer(varint: bytes) -> int:
    if len(varint) == 1:
        return varint[0]
    value = sum((byte & 0x7F) << 7 * place for place, byte in enumerate(varint[:10]))
    return (value + 2**63) % 2**64 - 2**63
