"""From the rows of a Bridgemate database to the facts of a session."""

import datetime
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from hashlib import sha256

from scoring.bridge.deal import Deal
from scoring.bridge.facts import (
    BoardFacts,
    Line,
    PairFacts,
    PairKey,
    PairLine,
    Person,
    SessionFacts,
)
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.recorded import movement_of
from scoring.bridge.movements.validation import validate
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.bridge.seats import Side
from scoring.formats.bws.hands import deals_in
from scoring.formats.bws.players import players_in
from scoring.formats.bws.results import line_of, sat_the_wrong_way, standing_entries
from scoring.formats.bws.row import Row, Tables
from scoring.formats.bws.seatings import planned_lines, seatings_of, still_to_play
from scoring.formats.bws.sections import lettering
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents
from scoring.formats.numbering import count_winners, settle_numbering

_METHODS = {1: Method.MATCHPOINTS, 2: Method.BUTLER, 3: Method.CROSS_IMPS}  # by ScoringType
_TEAMS = 4


def session_in(tables: Tables, choices: Choices) -> Contents:
    received = tables("ReceivedData")
    if received is None:
        raise Refusal("This Access database is not a Bridgemate file: it has no ReceivedData.")
    warnings: list[str] = []
    sections = tables("Section") or []
    method = _method(sections)
    section_of = lettering(sections)
    entries = standing_entries(received)
    entered = [line_of(row, section_of(row), warnings) for row in entries]
    planned = planned_lines(tables("RoundData") or [], section_of)
    entered, planned = _numbered(entered, planned, choices)

    missing = _missing_pairs(sections, section_of, planned, entered)
    two_pairs = [line for line in planned if line.ns.number and line.ew.number]
    due = [line for line in two_pairs if missing.get(line.ns.section) not in (line.ns, line.ew)]
    as_planned = entered + still_to_play(due, entered)
    if not as_planned:
        raise Refusal("The file has no results and no movement.")
    winners = _winners(sections, as_planned)
    lines = [
        line._replace(ns=line.ew, ew=line.ns) if sat_the_wrong_way(row) else line
        for row, line in zip(entries, entered, strict=True)
    ] + as_planned[len(entered) :]

    players: dict[PairKey, tuple[Person, ...]] = {}
    deals: tuple[Deal, ...] = ()
    with _optional("The players’ names", warnings):
        players = players_in(tables, planned or entered, section_of)
    with _optional("The deals", warnings):
        deals = deals_in(tables("HandRecord") or [])
    title, date = "", None
    with _optional("The session’s title and date", warnings):
        title, date = _title_and_date(tables("Session") or [])
    logged = [day for row in received if (day := row.date("DateLog"))]
    if not received:
        warnings.append("There are no results yet, so a later copy will make another session.")

    sides = {
        line.pair(side): side
        for line in sorted(as_planned, key=lambda line: line.round or 0, reverse=True)
        for side in Side
    }
    facts = SessionFacts(
        pairs=tuple(
            PairFacts(key, players.get(key, ()), sides[key] if key.line is PairLine.ALL else None)
            for key in sorted(sides, key=lambda key: key.order)
        ),
        boards=tuple(map(BoardFacts.standard, sorted({line.board for line in lines}))),
        lines=tuple(sorted(lines, key=lambda line: (line.board, line.ns.order))),
        rules=choices.rules(winners, method),
        title=title,
        date=choices.date or min(logged, default=date),
        deals=deals,
    )
    facts.check()  # before the movements, which are slow to check when far too large
    movements = _movements(two_pairs, missing, facts.rules.winners, warnings)
    return Contents(facts, tuple(warnings), movements=movements, identity=_identity(received))


@contextmanager
def _optional(part: str, warnings: list[str]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        warnings.append(f"{part} are left out. {refusal}")


def _method(sections: Sequence[Row]) -> Method | None:
    kinds = {row.number("ScoringType") for row in sections} - {0}
    if _TEAMS in kinds:
        raise Refusal("This is a teams event. Only pairs events can be read.")
    if len(kinds) > 1:
        raise Refusal("Its sections are scored by different methods, so they are not one session.")
    return _METHODS.get(kinds.pop()) if kinds else None


def _numbered(
    entered: list[Line], planned: list[Line], choices: Choices
) -> tuple[list[Line], list[Line]]:
    """The whole movement settles the numbering, so that every copy of the file agrees."""
    whole = [line for line in planned if line.ns.number and line.ew.number]
    settled = settle_numbering(entered + whole, choices.numbering)
    apart = {line.ns.section for line in settled if line.ns.line is not PairLine.ALL}
    return settled[: len(entered)], [
        line._replace(ns=line.ns._replace(line=PairLine.NS), ew=line.ew._replace(line=PairLine.EW))
        if line.ns.section in apart
        else line
        for line in planned
    ]


def _missing_pairs(
    sections: Sequence[Row],
    section_of: Callable[[Row], str],
    planned: Sequence[Line],
    entered: Sequence[Line],
) -> dict[str, PairKey]:
    """The file gives only a number. Of two pairs with it, the one with no score is missing."""
    idle = {line.pair(side) for line in planned for side in Side}
    idle -= {line.pair(side) for line in entered if line.counts for side in Side}
    missing = {}
    for row in sections:
        if number := abs(row.number("MissingPair")):
            letter = section_of(Row("Section", row.number("ID"), {"Section": row["ID"]}))
            keys = idle & {PairKey(letter, line, number) for line in PairLine}
            if len(keys) == 1:
                missing[letter] = keys.pop()
    return missing


def _winners(sections: Sequence[Row], lines: Sequence[Line]) -> int:
    stated = {row.number("Winners") for row in sections}
    if stated == {2} and {line.ns for line in lines}.isdisjoint(line.ew for line in lines):
        return 2
    return 1 if stated == {1} else count_winners(lines)


def _title_and_date(sessions: Sequence[Row]) -> tuple[str, datetime.date | None]:
    if len(sessions) != 1:
        return "", None
    return sessions[0].text("Name"), sessions[0].date("Date")


def _movements(
    planned: Sequence[Line], missing: Mapping[str, PairKey], winners: int, warnings: list[str]
) -> dict[str, Movement]:
    movements = {}
    for letter in sorted({line.ns.section for line in planned}):
        own = [line for line in planned if line.ns.section == letter]
        movement = movement_of("Bridgemate movement", seatings_of(own))
        absent = missing[letter]._replace(section="") if letter in missing else None
        movement = replace(movement, winners=min(winners, movement.winners), missing=absent)
        if errors := validate(movement).errors:
            warnings.append(f"The movement of section {letter} is not kept. {errors[0]}")
        else:
            movements[letter] = movement
    return movements


def _identity(received: Sequence[Row]) -> str:
    """Where and when the first result arrived. Its row stays, even once it is erased."""
    first = min(received, key=lambda row: row.number("ID"), default=None)
    if first is None or not (first.date("DateLog") or first.date("TimeLog")):
        return ""  # nothing tells this night from another
    columns = ("ID", "Section", "Table", "Round", "Board", "DateLog", "TimeLog")
    return sha256(" ".join(map(first.text, columns)).encode()).hexdigest()
