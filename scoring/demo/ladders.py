"""The demo club's ladders, over its made-up season."""

import datetime
from typing import Any

from scoring.actions.ladders import save_ladder
from scoring.models import Club, Ladder

_RECIPES: list[dict[str, Any]] = [
    {"name": "Players’ Ladder", "best": 8, "fewest_sessions": 8},
    {"name": "Partnership Trophy", "by": Ladder.By.PARTNERSHIP, "fewest_sessions": 6},
    {"name": "Handicap Cup", "best": 6, "fewest_sessions": 6, "with_handicap": True},
    {"name": "Teams Ladder", "counts": Ladder.Counts.MATCHES},
]


def add_ladders(club: Club, today: datetime.date) -> None:
    first, last = today - datetime.timedelta(weeks=16), today + datetime.timedelta(weeks=10)
    for recipe in _RECIPES:
        save_ladder(Ladder(club=club, first_date=first, last_date=last), **recipe)
