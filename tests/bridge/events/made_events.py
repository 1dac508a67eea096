"""Teams and individuals from rows of numbers."""

from fractions import Fraction

from scoring.bridge.facts import BoardFacts, Entrant, Fixture, Line, SessionFacts, entrant_key
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.rules import Method, Rules
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Side
from scoring.bridge.table_result import NOT_PLAYED, PENDING, TableResult


def _line(board, ns, ew, score, round=None, foul=0):
    if score == "NP":
        result, ruling = NOT_PLAYED, None
    elif isinstance(score, int):
        result, ruling = TableResult.of_score(score), None
    else:
        result, ruling = PENDING, score and Ruling.parse(score)
    return Line(board, ns, ew, result, ruling, foul_group=foul, round=round)


def _facts(seats, lines, rules, listed, fixtures=()):
    named = [Entrant(side) for each in fixtures for side in each.sides]
    entrants = seats.entrants([*named, *listed])
    boards = tuple(map(BoardFacts.standard, sorted({line.board for line in lines})))
    pairs = seats.pairs(entrants)
    return SessionFacts(
        pairs, boards, tuple(lines), rules, entrants=entrants, fixtures=tuple(fixtures)
    )


def teams(rows=(), fixtures=(), entrants=(), **rules):
    """A row is a board, two teams and a score, then perhaps a round and a fouled group.

    A team with a line-up is its number and two places: `(1, 3, 4)`.
    """
    seats = Partnerships()

    def pair(team, side):
        number, *places = team if isinstance(team, tuple) else [team]
        return seats.of_team(entrant_key(number), side, places)

    lines = [_line(n, pair(ns, Side.NS), pair(ew, Side.EW), *rest) for n, ns, ew, *rest in rows]
    rules = Rules(**{"event": "teams", "method": Method.CROSS_IMPS, **rules})
    return _facts(seats, lines, rules, entrants, fixtures)


def individual(rows, entrants=(), **rules):
    """A row is a board, North and South, East and West, and a score."""
    seats = Partnerships()
    lines = [
        _line(board, *(seats.of_players(*map(entrant_key, pair)) for pair in (ns, ew)), score)
        for board, ns, ew, score in rows
    ]
    return _facts(seats, lines, Rules(event="individual", **rules), entrants)


def both_tables(one, other, gaps, first=1, round=None):
    """A board for each gap, in favour of `one`."""
    return [
        row
        for board, gap in enumerate(gaps, first)
        for row in [(board, one, other, gap, round), (board, other, one, 0, round)]
    ]


def fixture(round, *sides, imps=None, points=None, at_fault=None, **more):
    imps, points = (each and tuple(map(Fraction, each)) for each in (imps, points))
    blamed = None if at_fault is None else tuple(map(entrant_key, at_fault))
    sides = tuple(map(entrant_key, sides))
    return Fixture(round, sides, imps=imps, points=points, at_fault=blamed, **more)
