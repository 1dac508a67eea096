"""Small sessions for the engine's tests, written as lists of scores."""

from dataclasses import replace
from fractions import Fraction

from scoring.bridge.engine import score_session
from scoring.bridge.facts import BoardFacts, Line, PairFacts, PairKey, PairLine, SessionFacts
from scoring.bridge.rules import PRESETS
from scoring.bridge.rulings import Ruling
from scoring.bridge.table_result import NOT_PLAYED, TableResult

SEVEN_TABLES = [430, 430, 420, 460, 430, 450, -50]


def ns(number):
    return PairKey("A", PairLine.NS, number)


def ew(number):
    return PairKey("A", PairLine.EW, number)


def traveller(scores, board=1, groups=None):
    """Table n seats NS n and EW n. A string is a ruling, and None is not played."""
    return [
        Line(
            board,
            ns(table),
            ew(table),
            TableResult.of_score(score) if isinstance(score, int) else NOT_PLAYED,
            Ruling.parse(score) if isinstance(score, str) else None,
            foul_group=groups[table - 1] if groups else 0,
        )
        for table, score in enumerate(scores, 1)
    ]


def session(*travellers, preset="standard", **rules):
    lines = tuple(line for lines in travellers for line in lines)
    keys = dict.fromkeys(key for line in lines for key in (line.ns, line.ew))
    return SessionFacts(
        pairs=tuple(map(PairFacts, keys)),
        boards=tuple(map(BoardFacts.standard, {line.board for line in lines})),
        lines=lines,
        rules=replace(PRESETS[preset], **rules),
    )


def scored(*travellers, **rules):
    return score_session(session(*travellers, **rules))


def ns_points(results, board=1):
    return [four_places(line.ns_points) for line in results.by_board[board]]


def ew_points(results, board=1):
    return [four_places(line.ew_points) for line in results.by_board[board]]


def four_places(value):
    return float(round(Fraction(value), 4))
