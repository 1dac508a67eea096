"""One record of an Access table.

It holds a count of its columns, the fixed-size values, the others, their offsets in reverse, and
last a bit for each column that has a value. Columns added since it was written are simply absent.
"""

import struct
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from scoring.formats.bws.row import Value

_YES_NO, _TEXT = 1, 10
_NUMBER_LAYOUTS = {2: "<B", 3: "<h", 4: "<i", 6: "<f", 7: "<d", 8: "<d"}  # 8 is a date, in days
_COMPRESSED = b"\xff\xfe"


class Damage(Exception):
    """Its text completes “The database is damaged in the table ...:”."""


class Column(NamedTuple):
    name: str
    type: int
    number: int
    fixed_offset: int | None
    variable_number: int
    size: int


def decode_row(record: bytes, columns: Sequence[Column], jet3: bool) -> dict[str, Value]:
    """Leaves out empty values, and types such as memos that a Bridgemate never writes."""
    start = 1 if jet3 else 2
    count = int.from_bytes(record[:start], "little")
    end = len(record) - (count + 7) // 8
    if not count or end < start:
        raise Damage("a record is cut short")
    present = int.from_bytes(record[end:], "little") & ((1 << count) - 1)
    offsets: list[int] = []
    values: dict[str, Value] = {}
    for column in columns:
        if not present >> column.number & 1:
            continue
        if column.type == _YES_NO:
            values[column.name] = True
        elif column.type == _TEXT or column.type in _NUMBER_LAYOUTS:
            if column.fixed_offset is None:
                offsets = offsets or _offsets(record, end, jet3)
                first, last = offsets[column.variable_number], offsets[column.variable_number + 1]
            else:
                first = start + column.fixed_offset
                last = first + column.size
            if last > end:
                raise Damage("a record is cut short")
            raw, layout = record[first:last], _NUMBER_LAYOUTS.get(column.type)
            values[column.name] = struct.unpack(layout, raw)[0] if layout else _text(raw, jet3)
    return values


def _offsets(record: bytes, end: int, jet3: bool) -> list[int]:
    """Where each variable-size value starts, and where the last one stops."""
    if jet3:
        # Offsets are single bytes, so a list of jumps says which of them pass each 256 bytes.
        count, jump_count = record[end - 1], (len(record) - 1) // 256
        limit = end - 1 - jump_count - (count + 1)
        jumps = record[end - 1 - jump_count : end - 1][::-1][: max(limit, 0) // 256]
        lows = record[max(limit, 0) : limit + count + 1][::-1]
        offsets = [low + 256 * sum(jump <= n for jump in jumps) for n, low in enumerate(lows)]
    else:
        (count,) = struct.unpack_from("<H", record, end - 2)
        limit = end - 2 - 2 * (count + 1)
        offsets = list(struct.unpack_from(f"<{count + 1}H", record, max(limit, 0)))[::-1]
    if any(one > other for one, other in pairwise([*offsets, limit])):
        raise Damage("a record's fields overlap")
    return offsets


def _text(raw: bytes, jet3: bool) -> str:
    if jet3:
        return raw.decode("cp1252", "replace")
    if not raw.startswith(_COMPRESSED):
        return raw.decode("utf-16-le", "replace")
    # A zero byte switches between one byte a letter and two.
    wide, at, narrow = bytearray(), len(_COMPRESSED), True
    while at < len(raw):
        if raw[at] == 0:
            narrow, at = not narrow, at + 1
        elif narrow:
            wide += bytes([raw[at], 0])
            at += 1
        else:
            wide += raw[at : at + 2]
            at += 2
    return wide.decode("utf-16-le", "replace")
