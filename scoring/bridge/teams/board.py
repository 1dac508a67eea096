"""One board of a match: each team's two results added, or the director's award (Law 86)."""

from fractions import Fraction
from itertools import product

from scoring.bridge.comparison import outcomes_of
from scoring.bridge.facts import EntrantKey, Line, SessionFacts
from scoring.bridge.imps import artificial_imps, imps
from scoring.bridge.matches import MatchBoard
from scoring.bridge.rulings import UNSCORED, Artificial, Assigned
from scoring.bridge.seats import Side
from scoring.bridge.teams.contests import Sides, Tables, teams_on

Worth = tuple[Fraction, Fraction]  # net IMPs, and the share of the board that is won
Seating = list[tuple[Line, Side]]
NEEDS_A_RULING = ", and needs a ruling"


def compare(tables: Tables, sides: Sides, facts: SessionFacts) -> tuple[MatchBoard, str]:
    """With why it cannot be scored, to follow “board 3 ”. One that nobody played has no fault."""
    lines = tuple(sorted(tables, key=lambda line: teams_on(line, facts) != sides))
    uncompared = MatchBoard(lines[0].board, lines, None, None)
    if not any(line.counts for line in lines):
        return uncompared, "has no result yet" * any(line.is_blank for line in lines)
    worths = []
    for team in sides:
        seating = seating_of(team, lines, facts)
        worth = _awarded(seating)
        if worth is None and (fault := _fault(seating)):
            return uncompared, fault
        worths.append(worth or _played(seating))
    net = tuple(each for each, _ in worths)
    points = tuple(share * facts.rules.points_per_win for _, share in worths)
    return uncompared._replace(imps=net, points=points), ""


def seating_of(team: EntrantKey, lines: Tables, facts: SessionFacts) -> Seating:
    return [(ln, Side.NS if team in facts.entrants_of(ln.ns) else Side.EW) for ln in lines]


def artificial(percent: int) -> Worth:
    return Fraction(artificial_imps(percent)), Fraction(percent, 100)


def _awarded(seating: Seating) -> Worth | None:
    """An artificial score settles the board. A team to blame at either table is to blame."""
    awards = [line.ruling.award(side) for line, side in seating if line.ruling]
    if percents := [award.percent for award in awards if isinstance(award, Artificial)]:
        return artificial(min(percents))
    is_left_off = any(
        line.ruling and line.counts and line.ruling.award(side) == UNSCORED
        for line, side in seating
    )
    return (Fraction(0), Fraction(0)) if is_left_off else None


def _fault(seating: Seating) -> str:
    if sum(line.counts for line, _ in seating) < 2:
        return "has a result at only one table"
    (one, here), (other, there) = seating
    if here is there:
        return "was played the same way round at both tables" + NEEDS_A_RULING
    is_assigned = any(
        line.ruling and isinstance(line.ruling.award(side), Assigned) for line, side in seating
    )
    if one.foul_group != other.foul_group and not is_assigned:
        return "was fouled between the tables" + NEEDS_A_RULING
    return ""


def _played(seating: Seating) -> Worth:
    """Each weighted outcome is turned into IMPs before it is weighed."""
    net = share = Fraction(0)
    outcomes = (outcomes_of(line.result.score, line.ruling, side) for line, side in seating)
    for (weight, score), (other_weight, other_score) in product(*outcomes):
        chance, gap = weight * other_weight, score + other_score
        net += chance * imps(gap)
        share += chance * Fraction((gap > 0) + (gap >= 0), 2)
    return net, share
