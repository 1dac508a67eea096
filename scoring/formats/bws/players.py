"""PlayerNumbers and PlayerNames: who sat in each seat as play began."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from scoring.bridge.facts import Line, PairKey, Person
from scoring.bridge.seats import SEATS, Seat
from scoring.formats.bws.row import Row, Tables


def players_in(
    tables: Tables, lines: Sequence[Line], section_of: Callable[[Row], str]
) -> dict[PairKey, tuple[Person, ...]]:
    """`lines` seat the pairs as the movement does, sit-outs included."""
    rows = [row for row in tables("PlayerNumbers") or () if _number(row) or row.text("Name")]
    listed = _names_by_number(tables) if any(not row.text("Name") for row in rows) else {}
    at_table: dict[tuple[str, int | None, int | None], Line] = {}
    for line in sorted(lines, key=lambda line: line.round or 0):
        for round_ in (0, line.round):  # round 0 is before play
            at_table.setdefault((line.ns.section, line.table, round_), line)

    seated: dict[PairKey, dict[Seat, Person]] = defaultdict(dict)
    first_seen: dict[PairKey, int | None] = {}
    for row in sorted(rows, key=lambda row: row.number("Round")):
        found = at_table.get((section_of(row), row.number("Table"), row.number("Round")))
        if found is None:
            continue
        seat, number = Seat.parse(row.text("Direction")), _number(row)
        pair = found.pair(seat.side)
        if first_seen.setdefault(pair, found.round) == found.round:
            seated[pair][seat] = Person(row.text("Name") or listed.get(number, ""), number)
    return {
        pair: tuple(people[seat] for seat in SEATS if seat in people)
        for pair, people in seated.items()
    }


def _number(row: Row) -> str:
    """Players with no number type zeros."""
    return row.text("Number") if row.text("Number").strip("0") else ""


def _names_by_number(tables: Tables) -> dict[str, str]:
    rows = tables("PlayerNames") or ()
    return {row.text(column): row.text("Name") for column in ("ID", "strID") for row in rows}
