"""Drawing a Swiss round."""

from scoring.actions.events.swiss_rounds import seat_round
from scoring.bridge.rules import OddSide
from scoring.bridge.swiss.draw import Draw
from scoring.bridge.swiss.next_round import draw_by_rule, totals_after
from scoring.bridge.swiss.seating import odd_side_in
from scoring.models import ClubSession, User, editing
from scoring.queries.results import results_of


def draw_and_show(session: ClubSession, user: User | None) -> None:
    with editing(session, user, "Showed the draw", "draw.show") as edit:
        results, rules = results_of(edit.session), edit.session.rules
        last = max(match.round or 0 for match in results.matches)
        order = list(totals_after(results, max(0, last - rules.lagged_draw)))
        odd = odd_side_in(last + 1, len(order), rules)
        keys = draw_by_rule(results.matches, last + 1, order, triangle=odd is not OddSide.BYE)
        draw = Draw(
            tuple((high.number, low.number) for high, low in keys.matches),
            keys.bye.number if keys.bye else None,
            tuple(side.number for side in keys.triangle),
        )
        seat_round(edit.session.sections.get(), last + 1, draw, odd)
