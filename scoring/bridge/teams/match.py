"""A teams match: its boards added up, and the points that each side takes from it."""

from dataclasses import replace
from fractions import Fraction

from scoring.bridge.facts import Figures, Fixture, PairPenalty, SessionFacts
from scoring.bridge.figures import counted
from scoring.bridge.grouped import grouped
from scoring.bridge.matches import Match, MatchBoard, MatchState
from scoring.bridge.movements.movement import numbered
from scoring.bridge.refusal import Refusal, naming
from scoring.bridge.rules import MatchMethod, Rules
from scoring.bridge.rulings import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS
from scoring.bridge.teams.board import artificial, compare
from scoring.bridge.teams.contests import Contest
from scoring.bridge.victory_points.scale import CONTINUOUS, NO_SCALE, VpScale

_ZERO = Fraction(0)


class MatchScoring:
    """A side's points are those for its boards, those for its IMPs, or at hybrid both."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.scale = VpScale.parse(rules.vp) if rules.vp else CONTINUOUS
        self.pays_boards = rules.match_method is not MatchMethod.IMPS
        self.pays_imps = rules.match_method is not MatchMethod.POINT_A_BOARD

    @property
    def heading(self) -> str:
        return "Points" if self.pays_boards else "IMPs" if self.scale == NO_SCALE else "VPs"

    @property
    def words(self) -> str:
        parts = []
        if self.pays_boards:
            parts.append(f"point-a-board, {self.rules.points_per_win} for a win")
        if self.pays_imps and self.scale == NO_SCALE:
            parts.append("net IMPs")
        elif self.pays_imps:
            length = self.rules.match_boards * self.scale.needs_boards
            ending = f" for {counted(length, 'board')}" if length else ""
            parts.append(f"IMPs, with victory points on {self.scale.words}{ending}")
        words = ", plus ".join(parts)
        return words[0].upper() + words[1:]

    @property
    def penalty_field(self) -> str:
        if not self.pays_imps:
            return "percent_of_top"
        return "imps" if self.scale == NO_SCALE else "victory_points"

    def penalty(self, fine: PairPenalty) -> Fraction:
        size: Fraction = getattr(fine, self.penalty_field)
        return size if self.pays_imps else size * self.rules.points_per_win / 100

    def match(self, contest: Contest, facts: SessionFacts, usual_length: int) -> Match:
        fixture = contest.fixture
        if len(fixture.sides) == 1:
            points = fixture.points or (self.for_a_bye(usual_length),)
            return Match(fixture.round, fixture.sides, MatchState.BYE, points, fixture=fixture)
        compared = [compare(tables, fixture.sides, facts) for tables in contest.boards]
        boards = tuple(board for board, _ in compared)
        played = [board for board in boards if board.imps]
        length = self._length(contest)
        match = Match(fixture.round, fixture.sides, MatchState.UNPLAYED, None, None, None, length)
        match = replace(match, boards=boards, is_half=fixture.is_half, fixture=fixture)
        alike = grouped((each for each in compared if each[1]), lambda each: each[1])
        faults = [_fault_of([b.number for b, _ in own], fault) for fault, own in alike.items()]
        faults += ["part of it has no result yet"] * contest.awaits_a_half
        due = contest.length or length
        is_void = not fixture.imps and 2 * len(played) < max(due, 1)
        match = replace(match, is_void=is_void)
        if is_void and fixture.at_fault is not None:
            played, faults = _in_place_of_a_void_match(fixture, due, self.rules), []
        elif is_void and not faults:
            faults = [f"only {len(played)} of its {due} boards can be scored, so it needs a ruling"]
        elif not fixture.imps and not faults and len(played) < due:
            note = f"{len(played)} of its {due} boards were played. It is scored at full length."
            match = replace(match, note=note)
        has_begun = any(line.counts for tables in contest.boards for line in tables)
        if played or fixture.imps or has_begun:
            gains, net = _totals(fixture, played)
            match = replace(match, state=MatchState.INCOMPLETE, imps=gains, net=net)
        if fixture.points:
            return replace(match, state=MatchState.COMPLETE, points=fixture.points, note="")
        if match.net is None:
            return match
        if faults:
            return replace(match, note=f"It is incomplete and has no points: {'; '.join(faults)}.")
        with naming(facts.match_words(fixture.round, fixture.sides)):
            if self.pays_boards and fixture.imps:
                raise Refusal("It has only IMP totals, and point-a-board needs every board.")
            points = tuple(self._points(match, at, net, played) for at, net in enumerate(match.net))
        return replace(match, state=MatchState.COMPLETE, points=points)

    def _length(self, contest: Contest) -> int:
        if contest.fixture.is_half:
            return contest.length or -(-self.rules.match_boards // 2)
        return self.rules.match_boards or contest.length

    def _points(self, match: Match, at: int, net: Fraction, played: list[MatchBoard]) -> Fraction:
        points = _ZERO
        if self.pays_boards:
            points += sum(board.points[at] for board in played if board.points)
        if self.pays_imps:
            points += self.scale.for_imps(net, match.length or None, half=match.is_half)
        return points

    def for_a_bye(self, usual_length: int) -> Fraction:
        """Only a Swiss pays for one: in a round robin every team sits out in turn."""
        if not self.rules.event.kind.is_swiss:
            return _ZERO
        for_boards = (self.rules.match_boards or usual_length) * self.rules.points_per_win
        shared = for_boards * self.pays_boards + self.scale.shared * self.pays_imps
        return Fraction(shared * self.rules.bye_percent, 100)


def _totals(fixture: Fixture, played: list[MatchBoard]) -> tuple[Figures, Figures]:
    """Each side's gains, and its net figure, which a ruling may leave uncancelled."""
    given = fixture.imps or (_ZERO, _ZERO)
    gains, nets = [], []
    for at, sign in enumerate([1, -1]):
        swings = [fixture.carry_over * sign, *(board.imps[at] for board in played if board.imps)]
        gains.append(Fraction(given[at] + sum(swing for swing in swings if swing > 0)))
        nets.append(Fraction(given[at] - given[1 - at] + sum(swings)))
    return tuple(gains), tuple(nets)


def _in_place_of_a_void_match(fixture: Fixture, length: int, rules: Rules) -> list[MatchBoard]:
    """The EBU's award: average-plus or average-minus on half the boards, rounded up."""
    blamed = fixture.at_fault or ()
    ruled = [AVERAGE_MINUS if side in blamed else AVERAGE_PLUS for side in fixture.sides]
    boards = []
    for at in range(length):
        worths = [artificial(percent if 2 * at < length else AVERAGE) for percent in ruled]
        points = tuple(share * rules.points_per_win for _, share in worths)
        boards.append(MatchBoard(at + 1, (), tuple(net for net, _ in worths), points))
    return boards


def _fault_of(boards: list[int], fault: str) -> str:
    if len(set(boards)) > 1:
        fault = fault.replace("has ", "have ").replace("was ", "were ").replace("needs ", "need ")
    return f"{numbered('board', boards)} {fault}"
