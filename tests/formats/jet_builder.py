"""Builds a small Access database: just the pages that hold tables, with no indexes."""

import datetime
import struct

LONG, DATE, TEXT, YES_NO = 4, 8, 10, 1
LAYOUTS = {LONG: "<i", DATE: "<d"}


def days(*moment):
    return (datetime.datetime(*moment) - datetime.datetime(1899, 12, 30)) / datetime.timedelta(1)


def database(tables, jet3=True):
    """`tables` gives each name a list of rows. A column's type follows from its first value."""
    size = 2048 if jet3 else 4096
    pages = {0: b"\0\1\0\0Standard Jet DB\0" + bytes([not jet3])}
    homes = {name: 3 + index for index, name in enumerate(tables)}
    catalogue = [{"Id": page, "Name": name, "Type": 1, "Flags": 0} for name, page in homes.items()]
    maps, free = [], 3 + len(tables)
    for home, rows in [(2, catalogue), *((homes[name], rows) for name, rows in tables.items())]:
        columns = _columns(rows)
        batches = _batches([_record(row, columns, jet3) for row in rows], size)
        pages[home] = _definition(columns, len(rows), 256 + len(maps), jet3)
        maps.append(struct.pack("<BIQ", 0, free, 2 ** len(batches) - 1))
        for batch in batches:
            pages[free] = _data_page(home, batch, size, jet3)
            free += 1
    pages[1] = _data_page(0, maps, size, jet3)
    return b"".join(pages[number].ljust(size, b"\0") for number in range(free))


def _columns(rows):
    kinds, columns = {bool: YES_NO, int: LONG, float: DATE, str: TEXT}, {}
    for row in rows:
        for name, value in row.items():
            columns.setdefault(name, kinds[type(value)])
    return columns or {"ID": LONG}


def _batches(records, size):
    batches = [[]]
    for record in records:
        if sum(len(one) + 2 for one in [*batches[-1], record]) > size - 14:
            batches.append([])
        batches[-1].append(record)
    return batches


def _encoded(text, jet3):
    return text.encode("cp1252" if jet3 else "utf-16-le")


def _definition(columns, row_count, page_map, jet3):
    texts = list(columns.values()).count(TEXT)
    counts = struct.pack("<B3H4I", 0x4E, len(columns), texts, len(columns), 0, 0, page_map, 0)
    page = b"\2\1" + struct.pack("<10xI4x" if jet3 else "<14xI20x", row_count) + counts
    offset = variable = 0
    for number, kind in enumerate(columns.values()):
        size = struct.calcsize(LAYOUTS.get(kind, ""))
        layout = "<B3H6xB2H" if jet3 else "<B4x3H4xB5x2H"
        page += struct.pack(layout, kind, number, variable, number, kind != TEXT, offset, size)
        offset, variable = offset + size, variable + (kind == TEXT)
    for name in columns:
        page += struct.pack("<B" if jet3 else "<H", len(raw := _encoded(name, jet3))) + raw
    return page


def _record(row, columns, jet3):
    small = "<B" if jet3 else "<H"
    record = struct.pack(small, len(columns))
    for name, kind in columns.items():
        if kind in LAYOUTS:
            record += struct.pack(LAYOUTS[kind], row.get(name, 0))
    offsets = [len(record)]
    for name, kind in columns.items():
        if kind == TEXT:
            record += _encoded(row.get(name, ""), jet3)
            offsets.append(len(record))
    present = sum(1 << n for n, name in enumerate(columns) if row.get(name, False) is not False)
    tail = struct.pack(small, len(offsets) - 1) + present.to_bytes(-(-len(columns) // 8), "little")
    if not jet3:
        return record + struct.pack(f"<{len(offsets)}H", *offsets[::-1]) + tail
    record += bytes(offset % 256 for offset in offsets[::-1])
    if len(record + tail) > 256:
        record += bytes([next((n for n, offset in enumerate(offsets) if offset > 255), 255)])
    return record + tail


def _data_page(owner, records, size, jet3):
    head = b"\1\1" + struct.pack("<2xIH" if jet3 else "<2xI4xH", owner, len(records))
    body = b""
    for record in records:
        body = record + body
        head += struct.pack("<H", size - len(body))
    return head.ljust(size - len(body), b"\0") + body
