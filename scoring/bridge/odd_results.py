"""Reasons to doubt one line of a traveller that need only counting.

A rule gets the line, the other table results it is compared with, and the board. It returns a
sentence, or nothing. The check uses `impossible_score`, and leaves columns and declarers to
`wrong_side`. The other two rules are released names, and the baseline that it is measured against.
"""

from collections.abc import Callable, Sequence

from scoring.bridge.contracts import Strain
from scoring.bridge.facts import BoardFacts, Line
from scoring.bridge.seats import Side

LineRule = Callable[[Line, Sequence[Line], BoardFacts], str]

OVERTRICK = 30  # scores this close are much the same result
ONE_DOWN = {50, 100}
GAME_SCORE = 400
# Either side may make a part-score or go down a little, so small scores need more evidence.
SMALL_SCORE = 100


def impossible_score(line: Line, others: Sequence[Line], board: BoardFacts) -> str:
    return " ".join(f"{doubt[0].upper()}{doubt[1:]}." for doubt in line.doubts(board.vulnerability))


def wrong_column(line: Line, others: Sequence[Line], board: BoardFacts) -> str:
    """The score stands out in its own column, and would have company in the other."""
    score = line.result.score
    if not score or line.ruling:
        return ""
    scores = [other.result.score or 0 for other in others]
    alike = sum(_much_the_same(other, score) for other in scores)
    mirrored = sum(_much_the_same(other, -score) for other in scores)
    same_column = sum(other * score > 0 for other in scores)
    if abs(score) >= GAME_SCORE:
        # Two slips on one board must not vouch for each other.
        odd = mirrored > 3 * alike
    elif abs(score) > SMALL_SCORE:
        odd = mirrored >= 3 and not alike and mirrored >= same_column
    else:
        odd = mirrored >= 3 and not same_column and 2 * mirrored > len(scores)
    if not odd:
        return ""
    side = Side.EW if score > 0 else Side.NS
    tables = "Another table has" if mirrored == 1 else f"{mirrored} other tables have"
    return f"Wrong column? {tables} about {abs(score)} to {side.words}."


def _much_the_same(one: int, other: int) -> bool:
    if {abs(one), abs(other)} & ONE_DOWN:  # 100 for beating a contract is not like making 110
        return one == other
    return abs(one - other) <= OVERTRICK


def suit_of_the_other_side(line: Line, others: Sequence[Line], board: BoardFacts) -> str:
    """Doubts the side that declared the suit less often, or both in a tie."""
    contract, declarer = line.result.contract, line.result.declarer
    if not contract or not declarer or line.ruling or contract.strain is Strain.NOTRUMP:
        return ""
    sides = [
        result.declarer.side
        for result in (other.result for other in others)
        if result.declarer and result.contract and result.contract.strain is contract.strain
    ]
    theirs = sides.count(declarer.side.other)
    if theirs <= sides.count(declarer.side):
        return ""
    return (
        f"Wrong declarer? {declarer.side.other.words} played in {contract.strain.name.lower()} "
        f"at {theirs} other table{'s' * (theirs > 1)}."
    )


LINE_RULES: dict[str, LineRule] = {
    "score": impossible_score,
    "column": wrong_column,
    "suit": suit_of_the_other_side,
}
