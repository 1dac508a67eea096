"""The tables of an Access (Jet) database.

access-parser reads each table's definition. Rows are read here, because its own reader logs and
skips a row it cannot follow, fails on rows older than a table's newest column, and follows
circular pointers for ever. Here a table gives every row it says it has, or a refusal.
"""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from access_parser.parsing_primitives import parse_table_data, parse_table_head

from scoring.bridge.facts import MAX_RESULTS
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.formats.bws.jet_rows import Column, Damage, decode_row
from scoring.formats.bws.row import Row

COPY_AGAIN = "Close the Bridgemate Control Software and copy the file again."

_SIGNATURES = (b"\0\1\0\0Standard Jet DB\0", b"\0\1\0\0Standard ACE DB\0")
_DATA, _DEFINITION, _PAGE_MAP = 1, 2, 5  # the first byte of a page
_CATALOGUE_PAGE = 2
_TABLE = 1  # among the catalogue's types of object
_DELETED, _MOVED, _OFFSET = 0x8000, 0x4000, 0x1FFF
_MOST_COLUMNS = 255
_MOST_DEFINITION_PAGES = 32


def is_access_file(data: bytes) -> bool:
    return data.startswith(_SIGNATURES)


@contextmanager
def _reading(place: str) -> Iterator[None]:
    try:
        yield
    except (Damage, struct.error, IndexError) as error:
        cause = error if isinstance(error, Damage) else "a record is cut short"
        raise Refusal(f"The database is damaged in {place}: {cause}. {COPY_AGAIN}") from error


class Database:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._jet3 = data[20:21] == b"\0"  # Access 97
        self._page_size = 2048 if self._jet3 else 4096
        with _reading("its list of tables"):
            objects = self._read_table("MSysObjects", _CATALOGUE_PAGE)
            self._tables = {
                row.text("Name").lower(): row.number("Id") & 0xFFFFFF
                for row in objects
                if row.number("Type") == _TABLE
            }

    def rows(self, table: str) -> list[Row] | None:
        """None if there is no such table."""
        if table.lower() not in self._tables:
            return None
        with _reading(f"the table {table}"):
            return self._read_table(table, self._tables[table.lower()])

    def _read_table(self, name: str, first_page: int) -> list[Row]:
        head, columns = self._definition(first_page)
        records: list[bytes] = []
        for record in self._records(first_page, head.row_page_map):
            records.append(record)
            if len(records) > MAX_RESULTS:
                raise Refusal(f"The table {name} is over the limit of {MAX_RESULTS:,} rows.")
        if len(records) < head.number_of_rows:
            raise Damage(f"it has only {counted(len(records), 'row')} of {head.number_of_rows:,}")
        return [
            Row(name, position, decode_row(record, columns, self._jet3))
            for position, record in enumerate(records, start=1)
        ]

    def _page(self, number: int, kind: int) -> bytes:
        page = self._data[number * self._page_size : (number + 1) * self._page_size]
        if len(page) < self._page_size:
            raise Damage(f"the file ends before page {number}")
        if page[0] != kind:
            raise Damage(f"page {number} is overwritten or encrypted")
        return page

    def _definition(self, number: int) -> tuple[Any, list[Column]]:
        whole = page = self._page(number, _DEFINITION)
        while following := int.from_bytes(page[4:8], "little"):
            if len(whole) > _MOST_DEFINITION_PAGES * self._page_size:
                raise Damage("its definition has no end")
            page = self._page(following, _DEFINITION)
            whole += page[8:]
        version = 3 if self._jet3 else 4
        try:
            head = parse_table_head(whole, version)
            count = min(head.column_count, _MOST_COLUMNS)
            body = parse_table_data(
                whole[head.tdef_header_end :], 0, head.real_index_count, count, version
            )
        except Exception as error:  # access-parser has no errors of its own
            raise Damage("its columns cannot be read") from error
        return head, [
            Column(
                name.col_name_str,
                column.type,
                column.column_id,
                column.fixed_offset if column.column_flags.fixed_length else None,
                column.variable_column_number,
                column.length,
            )
            for column, name in zip(body.column, body.column_names, strict=True)
        ]

    def _records(self, owner: int, page_map: int) -> Iterator[bytes]:
        followed = set()
        for number in self._pages_in(self._record_at(page_map)):
            page = self._page(number, _DATA)
            if int.from_bytes(page[4:8], "little") != owner:
                raise Damage(f"page {number} belongs to another table")
            for slot in range(self._slot_count(page)):
                flags, record = self._slot(page, slot)
                if flags & _DELETED:
                    continue
                if flags & _MOVED:  # it grew, and left its new address behind
                    (pointer,) = struct.unpack_from("<I", record)
                    if pointer in followed:
                        raise Damage("two rows share one place")
                    followed.add(pointer)
                    record = self._record_at(pointer)
                yield record

    def _pages_in(self, page_map: bytes) -> Iterator[int]:
        """A map has a bit for each page, either in itself or in the pages that it lists."""
        if page_map[0] == 0:
            yield from _set_bits(page_map[5:], int.from_bytes(page_map[1:5], "little"))
            return
        span = (self._page_size - 4) * 8
        for index in range(len(self._data) // self._page_size // span + 1):
            if number := struct.unpack_from("<I", page_map, 1 + 4 * index)[0]:
                yield from _set_bits(self._page(number, _PAGE_MAP)[4:], index * span)

    def _record_at(self, pointer: int) -> bytes:
        number, slot = divmod(pointer, 256)
        page = self._page(number, _DATA)
        if slot >= self._slot_count(page):
            raise Damage(f"a row is missing from page {number}")
        return self._slot(page, slot)[1]

    def _slot_count(self, page: bytes) -> int:
        count: int = struct.unpack_from("<H", page, 8 if self._jet3 else 12)[0]
        if count > 256:
            raise Damage("a page claims more rows than it can hold")
        return count

    def _slot(self, page: bytes, slot: int) -> tuple[int, bytes]:
        """Records fill a page from its end, so each stops where the one before it starts."""
        at = (10 if self._jet3 else 14) + 2 * slot
        before, entry = struct.unpack_from("<HH", page, at - 2)
        return entry, page[entry & _OFFSET : before & _OFFSET if slot else None]


def _set_bits(bitmap: bytes, first: int) -> Iterator[int]:
    for index, byte in enumerate(bitmap):
        if byte:
            yield from (first + 8 * index + bit for bit in range(8) if byte >> bit & 1)
