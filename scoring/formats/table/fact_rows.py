"""What an event's results do not say: its entrants, their players and penalties, and its fixtures.

Our exports hold each as a row. A traveller table has them as they are, and PBN and USEBIO carry
the same rows where other programs pass over them.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction

from scoring.bridge.events.base import Kind
from scoring.bridge.facts import (
    MAX_BOARDS,
    NOBODY,
    Entrant,
    EntrantKey,
    Figures,
    Fixture,
    Line,
    PairFacts,
    PairKey,
    Person,
    SessionFacts,
    check_size,
)
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side
from scoring.bridge.strata import parse_stratum, with_strata
from scoring.formats.numerals import number_up_to, plain_signs
from scoring.formats.own_json.entrants import parse_id, team_pair, two_players
from scoring.formats.own_json.writer import figure
from scoring.formats.pair_cells import LONE_SECTION, read_entrant
from scoring.formats.sittings import parse_round
from scoring.formats.spreadsheet import Cell
from scoring.formats.table.detail_cells import parse_penalty, parse_yes, penalty_text
from scoring.formats.table.headings import Column
from scoring.formats.table.records import Record

LAST_PLACE = 200  # in a team's list
_SIDES = (Column.NS, Column.EW)
_IMPS = (Column.NS_MATCH_IMPS, Column.EW_MATCH_IMPS)
_POINTS = (Column.NS_MATCH_POINTS, Column.EW_MATCH_POINTS)
_BLAMED = {"neither": (), "ns": (0,), "ew": (1,), "both": (0, 1)}
FACT_COLUMNS = (
    *(Column.FACT, Column.ROUND, *_SIDES, Column.PLAYER_PLACE, Column.ENTRANT_NAME),
    *(Column.NS_MEMBER_1, Column.NS_CLUB_NUMBER_1, Column.NS_UNRANKED, Column.NS_PENALTY),
    *(Column.MATCH_LENGTH, *_IMPS, *_POINTS, Column.CARRY_OVER, Column.HALF, Column.AT_FAULT),
    Column.NS_STRATUM,
)

FactRow = dict[Column, Cell]


class Fact(StrEnum):
    ENTRANT = "entrant"
    PLAYER = "player"
    PENALTY = "penalty"
    MATCH = "match"


def check_one_section(facts: SessionFacts, format_name: str) -> None:
    if len(facts.sections) > 1:
        kind = facts.rules.event.kind.words
        raise Refusal(f"{format_name} cannot hold {kind} in several sections. JSON can.")


def is_ruled(fixture: Fixture) -> bool:
    return fixture.at_fault is not None or (len(fixture.sides) > 1 and bool(fixture.points))


def fact_rows(facts: SessionFacts) -> list[FactRow]:
    """Without their empty cells."""
    rows = [
        row
        for key, entrant in facts.entrant_by_key.items()
        for row in _entrant_rows(entrant, facts.strata.get(key))
    ]
    rows += map(_fixture_row, facts.fixtures)
    return [{key: cell for key, cell in row.items() if cell not in (None, "")} for row in rows]


def _entrant_rows(entrant: Entrant, stratum: str | None) -> Iterator[FactRow]:
    def row(fact: Fact) -> FactRow:
        return {Column.FACT: fact.value, Column.NS: entrant.key.number}

    yield row(Fact.ENTRANT) | {
        Column.ENTRANT_NAME: entrant.name,
        Column.NS_STRATUM: stratum,
        Column.NS_UNRANKED: None if entrant.ranked else "yes",
        Column.CARRY_OVER: figure(entrant.carry_over) or None,
    }
    for place, player in enumerate(entrant.players, 1):
        if player != NOBODY:
            yield row(Fact.PLAYER) | {
                Column.PLAYER_PLACE: place,
                Column.ENTRANT_NAME: player.label,
                Column.NS_MEMBER_1: player.national_number,
                Column.NS_CLUB_NUMBER_1: player.club_number,
            }
    for fine in entrant.penalties:
        yield row(Fact.PENALTY) | {Column.NS_PENALTY: penalty_text(fine, in_matches=True)}


def _fixture_row(fixture: Fixture) -> FactRow:
    row: FactRow = {
        Column.FACT: Fact.MATCH.value,
        Column.ROUND: fixture.round or None,
        Column.MATCH_LENGTH: fixture.boards or None,
        Column.CARRY_OVER: figure(fixture.carry_over) or None,
        Column.HALF: "yes" if fixture.is_half else None,
    }
    row.update(zip(_SIDES, (side.number for side in fixture.sides), strict=False))
    row.update(zip(_IMPS, map(figure, fixture.imps or ()), strict=False))
    row.update(zip(_POINTS, map(figure, fixture.points or ()), strict=False))
    if fixture.at_fault is not None:
        blamed = tuple(at for at, side in enumerate(fixture.sides) if side in fixture.at_fault)
        row[Column.AT_FAULT] = next(word for word in _BLAMED if _BLAMED[word] == blamed)
    return row


def beside_column(kind: Kind, side: Side) -> Column:
    """That of a side's line-up, or of an individual's partner."""
    if kind.has_matches:
        return Column[f"{side}_LINE_UP"]
    return Column.SOUTH if side is Side.NS else Column.WEST


def line_up_text(pair: PairFacts, side: Side) -> str:
    """`1 & 4`, since a spreadsheet takes `1-4` for a date. With none, `EW` if not this side."""
    ending = pair.tag.lstrip("0123456789")
    return "" if ending == side else " & ".join(ending.lstrip("-").split("-"))


class OwnEvent:
    """Puts one of our exports together again, from its lines and its rows of facts."""

    def __init__(self, kind: Kind, records: Iterable[Record]) -> None:
        self.kind = kind
        self._seats = Partnerships()
        self._entrants: dict[EntrantKey, Entrant] = {}
        self._strata: dict[EntrantKey, str] = {}
        self._fixtures: list[Fixture] = []
        for record in records:
            self._read(record)
            check_size(matches=len(self._fixtures), **{f"{kind.entrant}s": len(self._entrants)})

    def pair(self, label: str) -> PairKey:
        """By its public id."""
        if self.kind.has_own_entrants:
            return (team_pair if self.kind.has_teams else two_players)(self._seats, label)
        return self._entrant(parse_id(label)).key

    def seated(self, line: Line, beside: Mapping[Side, str]) -> Line:
        """`line` names a side's team or first player, and `beside` its line-up or partner."""

        def pair(side: Side) -> PairKey:
            text = beside[side].upper().removesuffix(".0") or (side if self.kind.has_teams else "")
            ending = text if text in ("", *Side) else "-" + re.sub(r" ?[&+] ?", "-", text)
            return self.pair(f"{line.pair(side).number}{ending}")

        return line._replace(ns=pair(Side.NS), ew=pair(Side.EW))

    def onto(self, facts: SessionFacts) -> SessionFacts:
        return with_strata(self._with_entrants(facts), self._strata)

    def _with_entrants(self, facts: SessionFacts) -> SessionFacts:
        entrants = self._seats.entrants(self._entrants.values())
        fixtures = tuple(self._fixtures) if facts.rules.event.kind.has_matches else ()
        facts = replace(facts, fixtures=fixtures)
        if self.kind.has_own_entrants:
            return replace(facts, entrants=entrants, pairs=self._seats.pairs(entrants))
        pairs = (
            PairFacts(each.key, _without_gaps(each.players), None, each.ranked, each.penalties)
            for each in entrants
        )
        has_carry_overs = any(each.carry_over for each in entrants)
        return replace(facts, pairs=tuple(pairs), entrants=entrants if has_carry_overs else ())

    def _entrant(self, key: EntrantKey) -> Entrant:
        return self._entrants.setdefault(key, Entrant(key))

    def _side(self, record: Record, column: Column) -> Entrant:
        return self._entrant(read_entrant(record, column, LONE_SECTION, self.kind.entrant))

    def _read(self, record: Record) -> None:
        fact, entrant = record.read(Column.FACT, _parse_fact), self._side(record, Column.NS)
        if fact is Fact.MATCH:
            self._fixtures.append(self._fixture(record))
        elif fact is Fact.PENALTY:
            fine = record.read(Column.NS_PENALTY, parse_penalty)
            entrant = replace(entrant, penalties=(*entrant.penalties, fine))
        elif fact is Fact.PLAYER:
            entrant = self._with_player(entrant, record)
        else:
            if record[Column.NS_STRATUM]:
                self._strata[entrant.key] = record.read(Column.NS_STRATUM, parse_stratum)
            entrant = replace(
                entrant,
                name=record[Column.ENTRANT_NAME] or entrant.name,
                ranked=entrant.ranked and not record.read(Column.NS_UNRANKED, parse_yes),
                carry_over=record.read(Column.CARRY_OVER, _parse_amount) or entrant.carry_over,
            )
        self._entrants[entrant.key] = entrant

    def _with_player(self, entrant: Entrant, record: Record) -> Entrant:
        last = LAST_PLACE if self.kind.has_teams else 1 if self.kind.has_own_entrants else 2
        if not (place := number_up_to(last, record[Column.PLAYER_PLACE])):
            raise record.refusal(f"The player needs a place from 1 to {last}.", Column.PLAYER_PLACE)
        player = Person(
            record[Column.ENTRANT_NAME],
            record[Column.NS_MEMBER_1],
            club_number=record[Column.NS_CLUB_NUMBER_1],
        )
        players = [*entrant.players, *[NOBODY] * (place - len(entrant.players))]
        if players[place - 1] not in (NOBODY, player):
            fault = f"{players[place - 1].label} has this place already."
            raise record.refusal(fault, Column.PLAYER_PLACE)
        players[place - 1] = player
        return replace(entrant, players=tuple(players))

    def _fixture(self, record: Record) -> Fixture:
        sides = tuple(self._side(record, column).key for column in _SIDES if record[column])
        if len(set(sides)) < len(sides):
            raise record.refusal("A match has two different sides, and a bye has one.", Column.EW)
        blamed = _BLAMED.get(word := record[Column.AT_FAULT].lower())
        if word and blamed is None:
            raise record.refusal(f"Give one of {', '.join(_BLAMED)}.", Column.AT_FAULT)
        if (length := number_up_to(MAX_BOARDS, record[Column.MATCH_LENGTH] or "0")) is None:
            raise record.refusal(f"A match has up to {MAX_BOARDS} boards.", Column.MATCH_LENGTH)
        return Fixture(
            record.read(Column.ROUND, parse_round) if record[Column.ROUND] else None,
            sides,
            length,
            _figures(record, _IMPS[: len(sides)]),
            _figures(record, _POINTS[: len(sides)]),
            record.read(Column.CARRY_OVER, _parse_amount),
            record.read(Column.HALF, parse_yes),
            None if blamed is None else tuple(s for at, s in enumerate(sides) if at in blamed),
        )


def _without_gaps(players: Iterable[Person]) -> tuple[Person, ...]:
    return tuple(player for player in players if player != NOBODY)


def _parse_fact(text: str) -> Fact:
    if text.lower() not in list(Fact):
        raise Refusal(f"“{text}” is not one of {', '.join(Fact)}.")
    return Fact(text.lower())


def _parse_amount(text: str) -> Fraction:
    plain = plain_signs(text or "0").replace(",", ".")
    if not re.fullmatch(r"[-+]?[0-9]{1,6}(\.[0-9]{1,4})?", plain):
        raise Refusal(f"“{text}” is not a number under a million, with up to four decimals.")
    return Fraction(plain)


def _figures(record: Record, columns: tuple[Column, ...]) -> Figures | None:
    if not any(record[column] for column in columns):
        return None
    if lacking := next((column for column in columns if not record[column]), None):
        raise record.refusal("There must be a figure for each side.", lacking)
    return tuple(record.read(column, _parse_amount) for column in columns)
