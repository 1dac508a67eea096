"""Proposing a Swiss round, changing the proposal, showing it and taking it back.

Each step names its round, so one from an old page cannot act on a later round.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from scoring.actions.events.fixtures import fixture_of
from scoring.actions.events.swiss_rounds import add_fixtures, seat_round, unseat_round
from scoring.bridge.matches import MatchState
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import MOST_SWISS_ROUNDS, OddSide, Rules
from scoring.bridge.swiss.draw import Draw, draw_round
from scoring.bridge.swiss.next_round import draw_by_rule
from scoring.bridge.swiss.seating import odd_side_in, renamed, sides_in
from scoring.models import ClubSession, User, editing
from scoring.queries.events.swiss import RoundDraw, Swiss


def propose(
    session: ClubSession,
    user: User | None,
    number: int,
    *,
    odd: OddSide | None = None,
    at_random: bool = False,
    despite_unfinished: bool = False,
    boards: int = 0,
) -> None:
    """By the rule, in place of any other proposal. `boards` is for a Swiss that was imported."""
    with _drawing(session, user, f"Proposed a draw for round {number}", "draw.propose") as swiss:
        _require_open(swiss, number)
        is_fresh = number > swiss.last and not _is_proposed(swiss, number)
        if is_fresh and not despite_unfinished and (unfinished := swiss.unfinished(number)):
            raise Refusal(f"{unfinished[0]} Finish it, or choose to draw without its points.")
        _adopt(swiss, boards)
        order = swiss.field(number)
        if at_random:
            if swiss.after(number):
                raise Refusal(f"Round {number} is drawn on the totals, and not at random.")
            random.shuffle(order)
        odd = _possible(swiss, number, len(order), odd)
        draw = _by_rule(swiss, number, order, odd is not OddSide.BYE)
        _store(swiss, RoundDraw(number, draw, odd, swiss.digest(number)))


def reopen(session: ClubSession, user: User | None, number: int) -> None:
    """Copies a shown draw, to be changed. The players see the old one until the new is shown."""
    with _drawing(session, user, f"Reopened the draw for round {number}", "draw.propose") as swiss:
        _require_shown(swiss, number)
        _adopt(swiss)
        _store(swiss, replace(swiss.shown(number), drawn_on=swiss.digest(number)))


def swap(session: ClubSession, user: User | None, number: int, one: int, other: int) -> None:
    """Either may have the bye, or be in the triangle."""
    with _drawing(session, user, f"Changed the draw for round {number}", "draw.change") as swiss:
        proposal = _proposal(swiss, number)
        if one == other or not {one, other} <= set(sides_in(proposal.draw)):
            raise Refusal(f"Choose two different {swiss.noun}s that are in this draw.")
        draw = renamed(proposal.draw, lambda side: {one: other, other: one}.get(side, side))
        _store(swiss, replace(proposal, draw=draw))


def type_draw(session: ClubSession, user: User | None, number: int, draw: Draw[int]) -> None:
    with _drawing(session, user, f"Typed the draw for round {number}", "draw.change") as swiss:
        odd = _proposal(swiss, number).odd
        if draw.triangle and odd is OddSide.BYE:
            odd = _possible(swiss, number, len(sides_in(draw)), OddSide.SHORT)
        typed = RoundDraw(number, draw, odd, swiss.digest(number))
        if misfit := swiss.misfit(typed):
            raise Refusal(misfit)
        _store(swiss, typed)


def discard(session: ClubSession, user: User | None, number: int) -> None:
    with _drawing(session, user, f"Discarded a draw for round {number}", "draw.discard") as swiss:
        _proposal(swiss, number)
        swiss.section.fixtures.filter(is_shown=False).delete()


def show(session: ClubSession, user: User | None, number: int) -> None:
    with _drawing(session, user, f"Showed the draw for round {number}", "draw.show") as swiss:
        proposal = _proposal(swiss, number)
        _require_open(swiss, number)
        if misfit := swiss.misfit(proposal):
            raise Refusal(f"{misfit} Draw the round again.")
        if number > swiss.rules.planned_rounds:
            _set_rules(swiss, replace(swiss.rules, planned_rounds=number))
        if proposal.draw.triangle:
            _possible(swiss, number, len(sides_in(proposal.draw)), proposal.odd)
        if number == swiss.last:
            unseat_round(swiss.section, number, swiss.staying(number))
        swiss.section.fixtures.filter(is_shown=False).delete()
        seat_round(swiss.section, number, proposal.draw, proposal.odd)


def take_back(session: ClubSession, user: User | None, number: int) -> None:
    summary = f"Took back the draw for round {number}"
    with _drawing(session, user, summary, "draw.withdraw") as swiss:
        _require_shown(swiss, number)
        if number == 1:
            raise Refusal("Round 1 always has a draw. Change it instead.")
        swiss.section.fixtures.filter(is_shown=False).delete()
        unseat_round(swiss.section, number, swiss.staying(number))


def draw_and_show(session: ClubSession, user: User | None) -> None:
    """The next round by the rule, whether or not the last is complete."""
    with editing(session, user) as edit:
        number = Swiss(edit.session).last + 1
        edit.describe(f"Showed the draw for round {number}", "draw.show")
        propose(session, user, number, despite_unfinished=True)
        show(session, user, number)


@contextmanager
def _drawing(session: ClubSession, user: User | None, summary: str, action: str) -> Iterator[Swiss]:
    with editing(session, user, summary, action) as edit:
        swiss = Swiss(edit.session)
        swiss.require_drawable()
        yield swiss


def _require_open(swiss: Swiss, number: int) -> None:
    if number > swiss.last + 1:
        raise Refusal(f"Round {swiss.last + 1} must be drawn before round {number}.")
    if number < swiss.last:
        raise Refusal(f"Round {swiss.last} has been drawn since, so round {number} stands.")
    if number == swiss.last and not swiss.last_is_open:
        raise Refusal(f"Round {number} has a result or a ruling, so its draw stands.")
    if number > MOST_SWISS_ROUNDS:
        raise Refusal(f"A Swiss can have {MOST_SWISS_ROUNDS} rounds at most.")


def _require_shown(swiss: Swiss, number: int) -> None:
    if number > swiss.last:
        raise Refusal(f"Round {number} has no draw that is shown.")
    _require_open(swiss, number)


def _is_proposed(swiss: Swiss, number: int) -> bool:
    return swiss.proposal is not None and swiss.proposal.number == number


def _proposal(swiss: Swiss, number: int) -> RoundDraw:
    if swiss.proposal is None or swiss.proposal.number != number:
        raise Refusal(f"No draw for round {number} is waiting to be shown.")
    return swiss.proposal


def _possible(swiss: Swiss, number: int, sides: int, wanted: OddSide | None) -> OddSide:
    """The session's usual choice gives way where it must, but the director's own is refused."""
    odd = odd_side_in(number, sides, swiss.rules, wanted)
    if wanted not in (None, odd):
        raise Refusal(
            "A long triangle needs five teams, an odd round, and another round to follow."
            if wanted is OddSide.LONG and swiss.rules.event.kind.has_teams
            else "A triangle needs teams, and two boards or more in a round."
        )
    return odd


def _by_rule(swiss: Swiss, number: int, order: list[int], triangle: bool) -> Draw[int]:
    """Where every draw has a rematch, the oldest rounds are forgotten until there is one."""
    if len(order) < 2:
        raise Refusal(f"Round {number} has fewer than two {swiss.noun}s to draw.")
    keys = {key.number: key for key in swiss.facts.entrant_by_key}
    for forgotten in range(number - 1):
        matches = [each for each in swiss.results.matches if (each.round or 0) > forgotten]
        with suppress(Refusal):
            draw = draw_by_rule(matches, number, [keys[each] for each in order], triangle=triangle)
            return renamed(draw, lambda key: key.number)
    return draw_round(order, [], triangle=triangle)


def _adopt(swiss: Swiss, boards: int = 0) -> None:
    """Stores the byes and short triangles that a file implied, since a side may now be absent."""
    if not (boards := swiss.rules.boards_per_round or boards or swiss.usual_length):
        raise Refusal("Say how many boards a round has.")
    for match in () if swiss.rules.lists_byes else swiss.results.matches:
        if match.state is MatchState.BYE or match.is_half:
            fixture = fixture_of(swiss.session, match.round, match.sides)
            fixture.is_half = match.is_half
            fixture.save()
    _set_rules(swiss, replace(swiss.rules, boards_per_round=boards, lists_byes=True))


def _set_rules(swiss: Swiss, rules: Rules) -> None:
    if rules != swiss.rules:
        swiss.rules, swiss.session.stored_rules = rules, rules.as_dict()
        swiss.session.save()


def _store(swiss: Swiss, drawn: RoundDraw) -> None:
    if drawn != swiss.proposal:
        swiss.section.fixtures.filter(is_shown=False).delete()
        add_fixtures(swiss.section, drawn.number, drawn.draw, drawn.odd, drawn.drawn_on)
