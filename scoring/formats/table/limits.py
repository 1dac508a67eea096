"""The limits of a session, held against a table before the slow work of reading its results."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from scoring.bridge.facts import MAX_BOARDS, MAX_PAIRS, MAX_RESULTS, check_size
from scoring.bridge.refusal import Refusal
from scoring.formats.numbering import Numbering
from scoring.formats.numerals import whole_number
from scoring.formats.table.headings import MOST_TITLE_ROWS, Column
from scoring.formats.table.records import Record


def check_length(text: str) -> None:
    most = MAX_RESULTS + MOST_TITLE_ROWS + 1
    if text.count("\n") >= most:
        with_three_numbers = re.finditer(r"(?m)^(?:[^\n\d]*+\d++){3}", text)
        if next(islice(with_three_numbers, most, None), None):
            raise Refusal(f"A session can have {MAX_RESULTS:,} results at most.")


@dataclass
class _Section:
    ns: set[tuple[int, int]] = field(default_factory=set)  # a board, and who sat that way on it
    ew: set[tuple[int, int]] = field(default_factory=set)

    def pairs(self, numbering: Numbering | None) -> int:
        """Where directions are numbered apart, one number may be two pairs."""
        ns, ew = ({number for _, number in seats} for seats in (self.ns, self.ew))
        both_ways, boards = (
            {board for board, _ in seats} for seats in (self.ns & self.ew, self.ns)
        )
        apart = numbering is Numbering.APART if numbering else 2 * len(both_ways) > len(boards)
        return len(ns) + len(ew) if apart else len(ns | ew)


def within_limits(records: Iterable[Record], numbering: Numbering | None) -> list[Record]:
    """Counts only what is certain, since the finished session is checked again."""
    held, boards, numbers = [], set(), set()
    sections: dict[str, _Section] = defaultdict(_Section)
    for record in records:
        held.append(record)
        if len(held) > MAX_RESULTS:
            raise record.refusal(f"A session can have {MAX_RESULTS:,} results at most.")
        board = _number(record[Column.BOARD])
        ns, ew = _number(record[Column.NS]), _number(record[Column.EW])
        if board and ns and ew:
            letter = record[Column.SECTION].upper()
            boards.add(board)
            numbers.update([(letter, ns), (letter, ew)])
            if len(boards) > MAX_BOARDS:
                raise record.refusal(f"A session can have {MAX_BOARDS} boards at most.")
            if len(numbers) > MAX_PAIRS:
                raise record.refusal(f"A session can have {MAX_PAIRS:,} pairs at most.")
            sections[letter].ns.add((board, ns))
            sections[letter].ew.add((board, ew))
    check_size(pairs=sum(section.pairs(numbering) for section in sections.values()))
    return held


@lru_cache(maxsize=4096)
def _number(cell: str) -> int | None:
    return whole_number(re.sub(r"(?i)^(board|bd|pair|#) ?| ?(ns|ew)$", "", cell))
