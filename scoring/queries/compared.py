"""The pairs beside one pair on a board, each with the score that counted for it."""

from dataclasses import dataclass
from fractions import Fraction

from scoring.bridge.facts import Line
from scoring.bridge.rulings import Assigned, award_words
from scoring.bridge.seats import Side
from scoring.bridge.table_result import TableResult
from scoring.bridge.weights import weight_text
from scoring.queries.sheets import ScorecardLine, Sheets, ShownPair


@dataclass(frozen=True)
class Outcome:
    result: TableResult
    score: int  # signed for the side that is listed
    weight: str = ""  # empty unless it is one of several


@dataclass(frozen=True)
class Compared:
    pair: ShownPair
    outcomes: list[Outcome]  # none for an artificial score
    ruling: str  # `assigned`, `weighted`, an artificial score in words, or empty
    points: Fraction


def compared_with(sheets: Sheets, mine: ScorecardLine) -> list[Compared]:
    """Those who held the same cards in the same field, best first."""
    facts, side = sheets.results.facts, mine.side
    field = facts.field_of(mine.line.ns)
    rows = [
        _compared(sheets.pairs[line.pair(side)], line, side, scored.points(side))
        for scored in sheets.results.by_board[mine.line.board]
        if (line := scored.line).counts_for(side)
        and line.foul_group == mine.line.foul_group
        and facts.field_of(line.ns) is field
    ]
    return sorted(rows, key=lambda row: row.points, reverse=True)


def _compared(pair: ShownPair, line: Line, side: Side, points: Fraction) -> Compared:
    if line.ruling is None:
        played = Outcome(line.result, side.sign * (line.result.score or 0))
        return Compared(pair, [played], "", points)
    award = line.ruling.award(side)
    if not isinstance(award, Assigned):
        return Compared(pair, [], award_words(award), points)
    several = len(award.outcomes) > 1
    outcomes = [
        Outcome(result, side.sign * (result.score or 0), weight_text(weight) * several)
        for weight, result in award.results
    ]
    return Compared(pair, outcomes, "weighted" if several else "assigned", points)
