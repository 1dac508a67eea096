"""Where a Swiss has got to: the rounds shown, the proposal, and what the next draw needs."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from django.db.models import Max

from scoring.bridge.facts import EntrantKey, PairLine
from scoring.bridge.matches import Match, MatchState
from scoring.bridge.night import is_automatic
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import OddSide
from scoring.bridge.swiss.draw import Draw
from scoring.bridge.swiss.next_round import totals_after, unfinished_words
from scoring.bridge.swiss.seating import draw_of, sides_in, sides_of
from scoring.bridge.teams.contests import teams_on
from scoring.bridge.teams.match import MatchScoring
from scoring.models import ClubSession
from scoring.queries.night import absent_in
from scoring.queries.results import results_of


def round_to_draw(session: ClubSession) -> int | None:
    """The next planned round of a Swiss that has yet to be shown."""
    rules = session.rules
    if not (rules.event.kind.is_swiss and rules.planned_rounds):
        return None
    last = session.fixtures.filter(is_shown=True).aggregate(last=Max("round"))["last"] or 0
    return last + 1 if last < rules.planned_rounds else None


@dataclass(frozen=True)
class RoundDraw:
    number: int
    draw: Draw[int]
    odd: OddSide
    drawn_on: str = ""


class Swiss:
    """Entrants go by their numbers. It is read once, so make another after a change."""

    def __init__(self, session: ClubSession) -> None:
        self.session, self.results = session, results_of(session, for_staff=True)
        self.facts = self.results.facts
        self.rules, self.noun = self.facts.rules, self.facts.rules.event.kind.entrant
        self.section = session.sections.all()[0]
        self.last = max((match.round or 0 for match in self.results.matches), default=0)

    def require_drawable(self) -> None:
        kind = self.rules.event.kind
        if not kind.is_swiss:
            raise Refusal(f"This is {kind.words}, and only a Swiss has a draw.")
        keys = self.facts.entrant_by_key
        if len(self.facts.sections) > 1 or any(key.line is not PairLine.ALL for key in keys):
            raise Refusal(f"A draw needs its {self.noun}s in one section and one run of numbers.")
        for match in self.results.matches:
            if match.round is None:
                name = self.facts.match_words(None, match.sides)
                raise Refusal(f"{name} has no round, which a draw needs.")
        if self.session.is_published:
            raise Refusal("The results are published. To draw again, take them back to a draft.")

    def after(self, number: int) -> int:
        """The last round whose points count in the draw of this one."""
        return max(0, number - 1 - self.rules.lagged_draw)

    def totals(self, number: int) -> dict[int, Fraction]:
        """The leader's first. Half of a long triangle has no points, so it counts as average."""
        after = self.after(number)
        totals = {key.number: total for key, total in totals_after(self.results, after).items()}
        for team in self.staying(after + 1):
            level = MatchScoring(replace(self.rules, bye_percent=50))
            totals[team] += level.for_a_bye(self.usual_length) - sum(
                match.points[_numbers(match).index(team)]
                for match in self.matches_of(after)
                if match.points and team in _numbers(match)
            )
        return dict(sorted(totals.items(), key=lambda each: (-each[1], each[0])))

    def digest(self, number: int) -> str:
        return hashlib.sha256(repr(self.totals(number)).encode()).hexdigest()[:16]

    def absent(self, number: int) -> list[int]:
        return sorted(key.number for key in absent_in(self.section, number))

    def staying(self, number: int) -> list[int]:
        """The teams of a long triangle that has its second half in this round."""
        if number % 2 or not self.rules.event.kind.has_teams:
            return []
        before = self.shown(number - 1)
        if before.odd is OddSide.LONG and len(before.draw.triangle) == 3:
            return sorted(before.draw.triangle)
        # If one of the three was removed, the other two still have their second half to play.
        met, drawn = (
            {frozenset(match.sides) for match in self.matches_of(each)}
            for each in (number - 1, number)
        )
        going_on = (sides for sides in met - drawn if (number, sides) in self._seated)
        return sorted(side.number for sides in going_on for side in sides)

    @cached_property
    def _seated(self) -> set[tuple[int | None, frozenset[EntrantKey]]]:
        return {(line.round, frozenset(teams_on(line, self.facts))) for line in self.facts.lines}

    def field(self, number: int) -> list[int]:
        """Those to be drawn, the leader first."""
        left_out = {*self.absent(number), *self.staying(number)}
        return [side for side in self.totals(number) if side not in left_out]

    def matches_of(self, number: int) -> list[Match]:
        return [match for match in self.results.matches if match.round == number]

    def byes(self, number: int) -> list[int]:
        """A side's removal can give a round that is shown more than one."""
        return [match.sides[0].number for match in self.matches_of(number) if not match.sides[1:]]

    def shown(self, number: int) -> RoundDraw:
        matches = self.matches_of(number)
        draw = draw_of([_numbers(match) for match in matches])
        return RoundDraw(number, draw, _odd_side(draw, any(match.is_half for match in matches)))

    @cached_property
    def proposal(self) -> RoundDraw | None:
        """One for a round that has since begun, or that no longer comes next, is passed over."""
        proposed = list(self.section.fixtures.filter(is_shown=False))
        for number in [self.last + 1, *[self.last] * self.last_is_open]:
            if own := [each for each in proposed if each.round == number]:
                draw = draw_of([tuple(filter(None, (each.first, each.second))) for each in own])
                odd = _odd_side(draw, any(each.is_half for each in own))
                return RoundDraw(number, draw, odd, own[0].drawn_on)
        return None

    @cached_property
    def last_is_open(self) -> bool:
        """Whether the latest round has neither a result nor a ruling, and so can be changed."""
        staying = self.staying(self.last)
        has_results = any(
            not (line.is_blank or is_automatic(line.ruling, line.ruling_reason))
            for line in self.facts.lines
            if (line.round or 0) >= self.last
            if self.facts.entrants_of(line.ns)[0].number not in staying
        )
        has_figures = any(
            each.imps or each.points or each.carry_over or each.at_fault is not None
            for each in self.facts.fixtures
            if each.round == self.last
        )
        return bool(self.last) and not (has_results or has_figures)

    def unfinished(self, number: int, *, earlier_too: bool = False) -> list[str]:
        """The matches that should count in this round's draw, and have no points."""
        after, found = self.after(number), []
        staying = {each: self.staying(each + 1) for each in range(1, after + 1)}
        for match in self.results.matches:
            if match.points is None and (began := match.round or 0) in staying:
                ends = began + (match.sides[0].number in staying[began])
                if ends == after or (earlier_too and ends < after):
                    found.append(unfinished_words(match, self.facts))
        return found

    def misfit(self, drawn: RoundDraw) -> str:
        """Why it cannot be played, if it does not have just those who are to be drawn."""
        field, sides = self.field(drawn.number), sides_in(drawn.draw)
        for side in sides:
            name = f"{self.noun.title()} {side}"
            if side in self.absent(drawn.number):
                return f"{name} is absent in round {drawn.number}."
            if side in self.staying(drawn.number):
                return f"{name} is still playing its long triangle."
            if side not in field:
                return f"There is no {self.noun} {side}."
            if sides.count(side) > 1:
                return f"{name} is there twice."
        missing = sorted(set(field) - set(sides))
        return f"{self.noun.title()} {missing[0]} is left out." if missing else ""

    def warnings(self, drawn: RoundDraw) -> Iterator[str]:
        """Of what the rule would not have done."""
        earlier = [each for each in self.results.matches if (each.round or 0) < drawn.number]
        met = {frozenset(_numbers(match)): match.round for match in earlier}
        for sides in sides_of(drawn.draw):
            if (when := met.get(frozenset(sides))) and len(sides) == 2:
                yield f"{sides[0]} v {sides[1]} is a rematch of round {when}."
            elif when:
                yield f"{self.noun.title()} {sides[0]} had a bye in round {when} too."

    def gone_since_shown(self) -> Iterator[str]:
        """Of those in the latest draw, while it can still be changed."""
        drawn = {side for match in self.matches_of(self.last) for side in _numbers(match)}
        for side in self.absent(self.last) if self.last_is_open else ():
            if side in drawn:
                yield (
                    f"{self.noun.title()} {side} is absent, but is in this draw. "
                    "To leave them out, change it and draw again."
                )

    @property
    def usual_length(self) -> int:
        """Of the matches so far, in boards."""
        played = (each for each in self.results.matches if each.state is not MatchState.BYE)
        return max((match.length for match in played), default=0)


def _numbers(match: Match) -> tuple[int, ...]:
    return tuple(side.number for side in match.sides)


def _odd_side(draw: Draw[int], has_halves: bool) -> OddSide:
    if not draw.triangle:
        return OddSide.BYE
    return OddSide.SHORT if has_halves else OddSide.LONG
