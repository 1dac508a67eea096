"""Teams as Ruter exports them: a ranking with rosters, and each match's totals with no boards."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from scoring.bridge.facts import MAX_NUMBER, Entrant, EntrantKey, Fixture, Person, entrant_key
from scoring.bridge.figures import short
from scoring.bridge.refusal import Refusal
from scoring.formats.contents import PublishedMatch
from scoring.formats.numerals import number_up_to
from scoring.formats.pair_cells import is_nobody
from scoring.formats.pbn.outcomes import parse_figure
from scoring.formats.pbn.syntax import on_line
from scoring.formats.pbn.tables import Row
from scoring.formats.sittings import parse_round

MATCH_COLUMNS = {"matchdetails", "vp_home"}
MOST_MATCH_IMPS = 5_000
_ENDS = ("Home", "Away")
WHOLE_MATCH = "200"  # in place of the number of a part


def parse_entrant(text: str, noun: str) -> EntrantKey:
    if not text:
        raise Refusal(f"A {noun} number is missing.")
    if not (number := number_up_to(MAX_NUMBER, text)):
        raise Refusal(f"“{text}” is not a {noun}. Write a number from 1 to {MAX_NUMBER}.")
    return entrant_key(number)


def read_team(key: EntrantKey, row: Row) -> Entrant:
    """`RosterDetails` has a number, a surname and a first name for each, with commas between."""
    details = [person.split(",") for person in row["RosterDetails"].split("|")]
    if all(len(person) == 3 for person in details):
        players = [
            Person(f"{first} {last}".strip(), number if number.strip("0") else "")
            for number, last, first in details
        ]
    else:
        players = [Person(name.strip()) for name in row["Roster"].replace(";", " - ").split(" - ")]
    return Entrant(key, tuple(player for player in players if player.label), row["TeamName"])


def read_matches(
    rows: Iterable[Row], warnings: list[str]
) -> tuple[list[Fixture], list[PublishedMatch]]:
    fixtures, published = [], []
    first_at: dict[tuple[int | None, frozenset[EntrantKey]], Row] = {}
    for row in rows:
        said: list[str] = []
        with on_line(row.line):
            fixture, points = _read_match(row, said)
            first = first_at.setdefault((fixture.round, frozenset(fixture.sides)), row)
            if first is not row and fixture.round:
                raise Refusal(f"This match of round {fixture.round} is also on line {first.line}.")
        warnings.extend(f"Line {row.line}: {words}" for words in said)
        if len(fixture.sides) == 2 or points:
            fixtures.append(fixture)
        if len(points) == 2:
            home, away = fixture.sides
            published.append(
                PublishedMatch(fixture.round or 0, (home, away), (points[0], points[1]))
            )
    return fixtures, published


def _read_match(row: Row, warnings: list[str]) -> tuple[Fixture, list[Decimal]]:
    """With the victory points that the file gives its sides, if it has been played."""
    ends = [end for end in _ENDS if not is_nobody(row[f"TeamId_{end}"])] or _ENDS
    sides = tuple(parse_entrant(row[f"TeamId_{end}"], "team") for end in ends)
    if len(set(sides)) < len(sides):
        raise Refusal(f"Team {sides[0].number} cannot play against itself.")
    round_ = parse_round(row["Round"]) if row["Round"] else None
    cells = [row[f"VP_{end}"] for end in ends]
    points = [_figure(cell, "victory points") for cell in cells] if any(cells) else []
    imps = _read_imps(row, bool(points), warnings) if len(sides) == 2 else None
    if imps or not points:
        return Fixture(round_, sides, imps=imps), points
    if len(sides) == 2:
        warnings.append("This match has no IMPs, so its victory points stand as they are.")
    return Fixture(round_, sides, points=tuple(map(Fraction, points))), points


def _read_imps(row: Row, is_over: bool, warnings: list[str]) -> tuple[Fraction, ...] | None:
    """`1,31,29|2,79,2|200,110,31` is two halves and their total."""
    parts: dict[str, Sequence[Fraction]] = {}
    for text in filter(None, row["MatchDetails"].split("|")):
        part, *gains = (cell.strip() for cell in text.split(","))
        if len(gains) != 2 or part in parts:
            raise Refusal(f"“{row['MatchDetails']}” is not a match's IMPs, like 200,25,8.")
        if any(gain.strip("-") for gain in gains):
            parts[part] = [Fraction(_figure(gain, "IMPs")) for gain in gains]
    if not parts:
        if not (row["IMP_Home"] or row["IMP_Away"]):
            return None
        return tuple(Fraction(_figure(row[f"IMP_{end}"], "IMPs")) for end in _ENDS)
    total = parts.pop(WHOLE_MATCH, None)
    added = [sum(gains, Fraction(0)) for gains in zip(*parts.values(), strict=True)]
    if total is None and not is_over:
        warnings.append("This match has no total and no victory points, so it is not counted.")
        return None
    if total and added and added != total:
        sums = ["-".join(map(short, figures)) for figures in (added, total)]
        warnings.append(
            f"The parts of this match add up to {sums[0]}. Its total, {sums[1]}, stands."
        )
    return tuple(total or added)


def _figure(text: str, unit: str) -> Decimal:
    if not text:
        raise Refusal(f"Only one side of this match has {unit}.")
    figure = parse_figure(text)
    if figure is None or abs(figure) > MOST_MATCH_IMPS:
        raise Refusal(f"“{text}” is not a number of {unit}, up to {MOST_MATCH_IMPS:,}.")
    return figure
