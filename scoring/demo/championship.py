"""The demo club's championship: two sessions, with one substitute and two pairs who missed one."""

import datetime
from dataclasses import replace
from random import Random

from scoring.actions.combined import save_event, tie_sessions
from scoring.actions.importing import import_session
from scoring.bridge.movements.mitchell import mitchell
from scoring.demo.made_up_sessions import made_up_session
from scoring.demo.people import Partnership
from scoring.models import Club, CombinedEvent
from scoring.queries.combined.scoring import score_event

_SEED = 1950
_NAME = "Championship Pairs"


def add_championship(club: Club, date: datetime.date, regulars: list[Partnership]) -> None:
    chance, first = Random(_SEED), mitchell(7, 7, 3).numbered_on()
    second = mitchell(6, 5, 4).numbered_on()
    entered = chance.sample(regulars, len(first.pairs) + 1)
    (stand_in, _), (partner, _) = entered.pop(), entered[0]
    back = [(partner, stand_in), *entered[1 : len(second.pairs)]]
    chance.shuffle(back)
    sessions = []
    for time, movement, pairs in ("afternoon", first, entered), ("evening", second, back):
        facts = replace(
            made_up_session({"A": replace(movement, winners=1)}, chance, pairs),
            rules=club.rules,
            title=f"{_NAME}, {time}",
            date=date,
        )
        sessions.append(import_session(club, None, facts, publish=True))
    event = save_event(CombinedEvent(club=club), sessions, name=_NAME)
    scored = score_event(event)
    assert scored
    ((entry, substitute),) = scored.combined.doubts
    tie_sessions(event, {scored.tokens[substitute]: scored.tokens[entry]})
