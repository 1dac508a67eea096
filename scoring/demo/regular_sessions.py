"""The demo club's weekly games."""

import datetime

from scoring.actions.regular_sessions import save_regular
from scoring.bridge.rules import Method
from scoring.models import Club, RegularSession


def add_regular_sessions(club: Club, today: datetime.date) -> RegularSession:
    """Returns the one that the season was played in. Another is due today, to try starting."""
    weekday, in_two_days = today.isoweekday(), (today + datetime.timedelta(days=2)).isoweekday()
    usual, *_ = [
        save_regular(RegularSession(club=club), **answers)
        for answers in (
            {"name": f"{today:%A} Pairs", "weekday": weekday},
            {"name": "Late Butler", "weekday": weekday, "method": Method.BUTLER.value},
            {"name": "Improvers", "weekday": in_two_days, "boards": 18, "winners": 1},
        )
    ]
    return usual
