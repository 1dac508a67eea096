"""The demo club's ladders and cups, over its made-up season, and their earlier winners."""

import datetime
from typing import Any

from scoring.actions.honours import save_winners
from scoring.actions.ladders import save_ladder, tag_session
from scoring.formats.winners import TypedWin
from scoring.models import Club, Ladder, PastWinners

_RECIPES: list[dict[str, Any]] = [
    {"name": "Players’ Ladder", "best": 8, "fewest_sessions": 8},
    {"name": "Partnership Trophy", "by": Ladder.By.PARTNERSHIP, "fewest_sessions": 6},
    {"name": "Handicap Cup", "best": 6, "fewest_sessions": 6, "with_handicap": True},
    {"name": "Teams Ladder", "counts": Ladder.Counts.MATCHES},
]
_CUP, _SALVER = "Founders’ Cup", "Mixer Salver"
_EARLIER_WINNERS = {
    _CUP: [
        ["Ada Birch", "Finn Pemberton"],
        ["Hugh Tarrant", "Maud Tarrant"],
        ["Enid Voss", "Cyril Penn"],
    ],
    _SALVER: [["Maud Tarrant"], ["Ada Birch"], ["Cyril Penn"], ["Enid Voss"]],
}


def add_ladders(club: Club, today: datetime.date) -> None:
    first, last = today - datetime.timedelta(weeks=16), today + datetime.timedelta(weeks=10)
    for recipe in _RECIPES:
        save_ladder(Ladder(club=club, first_date=first, last_date=last), **recipe)
    _add_cups(club, first, today - datetime.timedelta(days=8))


def _add_cups(club: Club, first: datetime.date, last: datetime.date) -> None:
    """Both have just ended, so their winners are on the board."""
    cup = save_ladder(
        Ladder(club=club, first_date=first, last_date=last),
        name=_CUP,
        honours_name=_CUP,
        by=Ladder.By.PARTNERSHIP,
        counts=Ladder.Counts.PLACES,
        place_points="10 8 6 4 2 1",
        best=7,
        fewest_sessions=3,
        tagged_only=True,
        regulars=club.sessions.values_list("regular", flat=True),
    )
    tag_session(cup, club.sessions.get(title="Charity Pairs"), True)
    save_ladder(
        Ladder(club=club, first_date=first, last_date=last),
        name=_SALVER,
        honours_name=_SALVER,
        best=5,
        fewest_sessions=5,
        fewest_partners=3,
        most_with_partner=3,
    )
    for name, winners in _EARLIER_WINNERS.items():
        years = range(first.year - 1, 0, -1)
        wins = [TypedWin(year, year, names) for year, names in zip(years, winners, strict=False)]
        save_winners(PastWinners(club=club), name, wins)
