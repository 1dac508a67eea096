"""Scoring a session again after a change on one board, without the other boards' results.

Those reach a pair's standing only as a sum, which is taken from the standing that it had. The lines
to give are the board's own, and every line with a ruling, since an average follows a pair's form.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from scoring.bridge.engine import Rest, Tally, score_beside
from scoring.bridge.facts import Line, PairLine, SessionFacts
from scoring.bridge.national.withheld import withheld_beside
from scoring.bridge.results import Results
from scoring.bridge.rules import Factoring
from scoring.bridge.rulings import Artificial, Assigned
from scoring.bridge.seats import Side

Sizes = Mapping[tuple[str, int], int]  # results with no ruling, by section and board


def rescore_board(was: Results, now: SessionFacts, board: int, elsewhere: Sizes) -> Results | None:
    """Every standing, and the lines that can have moved. None if every board must be scored."""
    now.check()
    most = _most_results(now, elsewhere)
    if most != _most_results(was.facts, elsewhere) or _may_change_lists(was.facts, now):
        return None
    averages = [line for line in now.lines if line.board != board and _has(Artificial, line)]
    if averages and (
        now.rules.factoring is Factoring.NONE or any(_has(Assigned, line) for line in averages)
    ):
        return None  # these depend on the rest of their own board too

    def may_move(line: Line) -> bool:
        return line.board == board or _has(Artificial, line)

    tallies = {
        s.pair: Tally(s.boards, s.points + s.penalty if s.penalty else s.points, s.maximum or 0)
        for s in was.standings
    }
    for line, ns_points, ew_points, ns_top, ew_top, _ in was.lines:
        sides = (Side.NS, line.ns, ns_points, ns_top), (Side.EW, line.ew, ew_points, ew_top)
        for side, pair, earned, top in sides if may_move(line) else ():
            if not line.ruling or line.counts_for(side):
                boards, points, maximum = tallies[pair]
                tallies[pair] = Tally(boards - 1, points - earned, maximum - (top or 0))
    rest = Rest(most, {each.pair: each.list_name for each in was.standings}, tallies)
    moving = replace(now, lines=tuple(filter(may_move, now.lines)))
    return withheld_beside(score_beside(moving, rest))


def _has(kind: type, line: Line) -> bool:
    ruling = line.ruling
    return ruling is not None and (isinstance(ruling.ns, kind) or isinstance(ruling.ew, kind))


def _most_results(facts: SessionFacts, elsewhere: Sizes) -> dict[str, int]:
    most: dict[str, int] = {}
    for field in facts.fields:
        sizes = Counter(field.sizes)
        for (section, board), size in elsewhere.items():
            sizes[board] += size * (section in field.sections)
        most |= dict.fromkeys(field.sections, max(sizes.values(), default=0))
    return most


def _may_change_lists(was: SessionFacts, now: SessionFacts) -> bool:
    """With two winners, a pair that has no direction is listed by the way it mostly sat."""
    return (
        now.rules.winners == 2
        and any(pair.key.line is PairLine.ALL and not pair.direction for pair in now.pairs)
        and [(a.ns, a.ew) for a in was.lines] != [(b.ns, b.ew) for b in now.lines]
    )
