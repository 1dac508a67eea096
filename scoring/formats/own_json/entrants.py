"""Reading back what only teams, Swiss and individual events have: seats and fixtures."""

import re
from collections.abc import Collection
from fractions import Fraction

from scoring.bridge.facts import (
    MAX_BOARDS,
    MAX_NUMBER,
    EntrantKey,
    Figures,
    Fixture,
    PairKey,
    PairLine,
    check_size,
    entrant_key,
)
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side
from scoring.formats.own_json.values import Entry
from scoring.formats.pair_cells import LONE_SECTION

_SECTION, _NUMBER = "([A-Z]{0,2})", "([1-9][0-9]{0,3})"


def parse_id(text: str) -> PairKey:
    found = re.fullmatch(f"{_SECTION}{_NUMBER}(NS|EW)?", text.upper())
    if not found:
        raise Refusal(f"“{text}” is not a pair's id, such as 7, 3NS or B3EW.")
    return PairKey(found[1] or LONE_SECTION, PairLine(found[3] or "ALL"), int(found[2]))


def team_pair(seats: Partnerships, text: str) -> PairKey:
    found = re.fullmatch(f"{_SECTION}{_NUMBER}(?:(NS|EW)|((?:-{_NUMBER}){{1,2}}))", text.upper())
    if not found:
        raise Refusal(f"“{text}” is not the id of a team's pair, such as 3NS or 3-1-4.")
    team = entrant_key(int(found[2]), found[1] or LONE_SECTION)
    places = map(int, (found[4] or "").split("-")[1:])
    return seats.of_team(team, Side(found[3] or Side.NS), places)


def two_players(seats: Partnerships, text: str) -> PairKey:
    found = re.fullmatch(f"{_SECTION}{_NUMBER}-{_NUMBER}", text.upper())
    if not found:
        raise Refusal(f"“{text}” is not the id of two players, such as 8-1.")
    section = found[1] or LONE_SECTION
    return seats.of_players(*(entrant_key(int(found[at]), section) for at in (2, 3)))


def read_fixtures(session: Entry, entrants: Collection[EntrantKey]) -> tuple[Fixture, ...]:
    """`matches` are figures, and stand in only where there are neither fixtures nor boards."""
    is_stated = "fixtures" in session.values or bool(session.values["boards"])
    entries = session.entries("fixtures" if is_stated else "matches")
    check_size(matches=len(entries))
    return tuple(_fixture(entry, entrants, is_stated) for entry in entries)


def _fixture(entry: Entry, entrants: Collection[EntrantKey], is_stated: bool) -> Fixture:
    sides = _sides(entry, "sides", entrants)
    if not 1 <= len(set(sides)) == len(sides) <= 2:
        raise entry.refusal("sides", "A match has two different sides, and a bye has one.")
    imps = _figures(entry, "imps", len(sides))
    is_ruled = entry.get("at_fault", list) is not None
    return Fixture(
        entry.number("round", 0, MAX_NUMBER),
        sides,
        boards=entry.number("boards", 0, MAX_BOARDS) or 0,
        imps=imps,
        points=_figures(entry, "points", len(sides)) if is_stated or not imps else None,
        carry_over=entry.amount("carry_over") or Fraction(0),
        is_half=bool(entry.get("half", bool)),
        at_fault=_sides(entry, "at_fault", sides) if is_ruled else None,
    )


def _sides(entry: Entry, key: str, among: Collection[EntrantKey]) -> tuple[EntrantKey, ...]:
    sides = []
    for text in entry.each(key, str):
        side = Entry({key: text}, entry.path).read(key, parse_id)
        if side is None or side not in among:
            raise entry.refusal(key, f"“{text}” is not one of those who play.")
        sides.append(side)
    return tuple(sides)


def _figures(entry: Entry, key: str, count: int) -> Figures | None:
    if not (values := entry.each(key, float)):
        return None
    if len(values) != count:
        raise entry.refusal(key, "There must be one for each side.")
    return tuple(Entry({key: value}, entry.path).amount(key) or Fraction(0) for value in values)
