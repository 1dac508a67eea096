"""The limits of a session, held against a table before the slow work of reading its results."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

from scoring.bridge.facts import MAX_BOARDS, MAX_PAIRS, MAX_RESULTS, Line, PairKey, PairLine
from scoring.bridge.refusal import Refusal
from scoring.bridge.table_result import NOT_PLAYED
from scoring.formats.headings import MOST_TITLE_ROWS, Column
from scoring.formats.numbering import Numbering, settle_numbering
from scoring.formats.numerals import whole_number
from scoring.formats.records import Record

_NUMBERED = (Column.BOARD, Column.NS, Column.EW)


def check_length(text: str) -> None:
    most = MAX_RESULTS + MOST_TITLE_ROWS + 1
    if text.count("\n") >= most:
        with_three_numbers = re.finditer(r"(?m)^(?:[^\n\d]*+\d++){3}", text)
        if next(islice(with_three_numbers, most, None), None):
            raise Refusal(f"A session can have {MAX_RESULTS:,} results at most.")


def within_limits(records: Iterable[Record], numbering: Numbering | None) -> list[Record]:
    """Counts only what is certain, since the finished session is checked again."""
    held, boards, pairs = [], set(), set()
    for record in records:
        held.append(record)
        if len(held) > MAX_RESULTS:
            raise record.refusal(f"A session can have {MAX_RESULTS:,} results at most.")
        board, ns, ew = (_number(record[column]) for column in _NUMBERED)
        if board and ns and ew:
            section = record[Column.SECTION].upper()
            boards.add(board)
            pairs.update([(section, ns), (section, ew)])
            if len(boards) > MAX_BOARDS:
                raise record.refusal(f"A session can have {MAX_BOARDS} boards at most.")
            if len(pairs) > MAX_PAIRS:
                raise record.refusal(f"A session can have {MAX_PAIRS:,} pairs at most.")
    # Where directions are numbered apart, each number is two pairs.
    if 2 * len(pairs) > MAX_PAIRS:
        lines = settle_numbering(list(_seatings(held)), numbering)
        if (count := len({pair for line in lines for pair in (line.ns, line.ew)})) > MAX_PAIRS:
            raise Refusal(f"A session can have {MAX_PAIRS:,} pairs at most, not {count:,}.")
    return held


@lru_cache(maxsize=4096)
def _number(cell: str) -> int | None:
    return whole_number(re.sub(r"(?i)^(board|bd|pair|#) ?| ?(ns|ew)$", "", cell))


def _seatings(records: Sequence[Record]) -> Iterator[Line]:
    for record in records:
        board, ns, ew = (_number(record[column]) for column in _NUMBERED)
        if board and ns and ew:
            section = record[Column.SECTION].upper()
            keys = PairKey(section, PairLine.ALL, ns), PairKey(section, PairLine.ALL, ew)
            yield Line(board, *keys, NOT_PLAYED)
