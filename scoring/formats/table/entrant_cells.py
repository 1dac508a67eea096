"""The teams or individuals on the lines of a traveller table, their names, and a Swiss's byes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from scoring.bridge.events.base import Kind
from scoring.bridge.facts import Entrant, EntrantKey, Line, Person
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event
from scoring.bridge.seats import Side
from scoring.bridge.table_result import Status
from scoring.formats.choices import Choices
from scoring.formats.entrants import Bye
from scoring.formats.names import read_names, read_seats
from scoring.formats.numerals import whole_number
from scoring.formats.pair_cells import is_nobody, read_entrant
from scoring.formats.score_cells import score_if_any
from scoring.formats.sittings import Party, Sitting, parse_round
from scoring.formats.table.detail_cells import PAIR_COLUMNS, read_players
from scoring.formats.table.headings import RESULTS, SEAT_NAMES, TEAMS, Column, column_of
from scoring.formats.table.records import Record

Seated = Sequence[tuple[Record, Line]]

_PARTNER = {Side.NS: Column.SOUTH, Side.EW: Column.WEST}
_SEAT_NAMES = {Side.NS: SEAT_NAMES[:2], Side.EW: SEAT_NAMES[2:]}


def read_event(headings: Mapping[Column, str], choices: Choices) -> Event:
    has_seats = Column.SOUTH in headings
    has_teams = column_of(headings.get(Column.NS, "")) in TEAMS
    event = choices.event_of(Event.INDIVIDUAL if has_seats else Event.TEAMS if has_teams else None)
    if has_seats and event is not Event.INDIVIDUAL:
        raise Refusal(
            f"The columns north, south, east and west make this an individual, not "
            f"{event.kind.words}. Leave out --event, or give ns and ew."
        )
    if event is Event.INDIVIDUAL and not has_seats:
        raise Refusal("An individual needs north, south, east and west in place of ns and ew.")
    return event


def is_a_bye(record: Record) -> bool:
    """It has one side and no result, and so needs no board."""
    unplayed = all(
        not record[column] or score_if_any(record[column]) is Status.NOT_PLAYED
        for column in RESULTS
    )
    sides = [record[column] for column in (Column.NS, Column.EW) if not is_nobody(record[column])]
    return unplayed and len(sides) == 1 and any(map(str.isdigit, sides[0]))


def read_bye(record: Record, section: str, kind: Kind) -> Bye:
    side = Side.EW if is_nobody(record[Column.NS]) else Side.NS
    if not record[Column.ROUND]:
        raise record.refusal("A bye needs its round.", Column.ROUND)
    key = read_entrant(record, Column[side], section, kind.entrant)
    return record.read(Column.ROUND, parse_round), key


def read_sittings(
    seated: Seated, kind: Kind, warnings: list[str]
) -> tuple[list[Sitting], list[Entrant]]:
    """With the entrants of whom the table says more than a number."""
    if kind.has_teams:
        return _teams(seated, warnings)
    if kind.has_matches:
        return [
            Sitting(f"line {record.number}", line, Party((line.ns,)), Party((line.ew,)))
            for record, line in seated
        ], []
    return _individuals(seated, warnings)


def _teams(seated: Seated, warnings: list[str]) -> tuple[list[Sitting], list[Entrant]]:
    titles = _titles_among_names(seated)
    names = dict(sorted(titles))
    sittings = []
    for record, line in seated:
        parties = []
        for side in Side:
            key = line.pair(side)
            if name := _team_name(record, side, key):
                _keep_first(names, key, name, "Team", record, warnings)
            is_title = (key, record[PAIR_COLUMNS[side].names]) in titles
            players = () if is_title else _team_players(record, side, warnings)
            parties.append(Party((key,), players))
        ns, ew = parties
        sittings.append(Sitting(f"line {record.number}", line, ns, ew))
    return sittings, [Entrant(key, name=name) for key, name in names.items()]


def _titles_among_names(seated: Seated) -> set[tuple[EntrantKey, str]]:
    """A lone name that sits both ways on a board is the team's own."""
    sides: dict[tuple[EntrantKey, str, int], set[Side]] = defaultdict(set)
    for record, line in seated:
        for side in Side:
            if cell := record[PAIR_COLUMNS[side].names]:
                sides[line.pair(side), cell, line.board].add(side)
    twice = {(key, cell) for (key, cell, _), sat in sides.items() if len(sat) > 1}
    return {(key, cell) for key, cell in twice if len(read_names(cell)) == 1}


def _team_name(record: Record, side: Side, key: EntrantKey) -> str:
    column = Column[f"{side}_TEAM"]
    number = whole_number(record[column])
    if number not in (None, key.number):
        raise record.refusal(
            f"This is team {number}, but “{record.headings[Column[side]]}” says {key.number}. "
            "At teams that column holds the team's number: correct it or remove it.",
            column,
        )
    return record[Column[f"{side}_TEAM_NAME"]] or ("" if number else record[column])


def _team_players(record: Record, side: Side, warnings: list[str]) -> tuple[Person, ...]:
    """The pair at the table, or the whole team."""
    columns = PAIR_COLUMNS[side]
    if record.cells.keys().isdisjoint(columns):
        return ()
    names = read_names(record[columns.names])
    return tuple(map(Person, names)) if len(names) > 2 else read_players(record, columns, warnings)


def _individuals(seated: Seated, warnings: list[str]) -> tuple[list[Sitting], list[Entrant]]:
    names: dict[EntrantKey, str] = {}
    sittings = []
    for record, line in seated:
        parties = []
        for side in Side:
            partner = read_entrant(record, _PARTNER[side], line.ns.section, "player")
            parties.append(Party((line.pair(side), partner)))
            for key, name in zip(parties[-1].entrants, _seat_names(record, side), strict=False):
                if name:
                    _keep_first(names, key, name, "Player", record, warnings)
        ns, ew = parties
        sittings.append(Sitting(f"line {record.number}", line, ns, ew))
    return sittings, [Entrant(key, (Person(name),)) for key, name in names.items()]


def _seat_names(record: Record, side: Side) -> Iterator[str]:
    """North then South, or East then West. One name for two seats could be either's."""
    cell = record[PAIR_COLUMNS[side].names]
    both = read_seats(cell) if cell else []
    for place, column in enumerate(_SEAT_NAMES[side]):
        yield record[column] or (both[place] if len(both) == 2 else "")


def _keep_first(
    names: dict[EntrantKey, str],
    key: EntrantKey,
    name: str,
    noun: str,
    record: Record,
    warnings: list[str],
) -> None:
    if (first := names.setdefault(key, name)).casefold() != name.casefold():
        kept = f"{noun} {key.number} is already {first}, not {name}. The first name is kept."
        warnings.append(record.say(kept))
