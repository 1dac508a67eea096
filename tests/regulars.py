"""A club of 120 with many similar names, twelve Tuesdays and some Thursdays."""

import datetime
from random import Random

from scoring.actions.pairs import PLAYER_SEATS, name_pairs
from scoring.actions.sessions import start_session
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.rules import Rules
from scoring.models import Player
from tests.cast import TUESDAY

FIRST_NAMES = """Margaret Mary Marion Martin Maureen Michael Mike John Joan Jean Jane Janet Jim
    Judith David Diana Derek Ann Anne Alan Andrew Peter Pat Pauline Paul Sue Susan Sheila Brian
    Barbara Chris Christine Richard Robert René Zoë"""
SURNAMES = """Smith Smyth Smithson Jones Johnson Johnston Brown Browne Bright Clark Clarke Davies
    Davis Evans Edwards Harris Harrison Hall Lee Leeson Martin Marsh Mason Moore Morris O’Neill
    Patel Roberts Robertson Robinson Taylor Thomas Thompson Walker Watson White Williams Wilson
    Müller"""


def night(club, days_ago, pairs=(), title="Tuesday Pairs", tables=3):
    """A session with those pairs of players, or names, in the order of their numbers."""
    date, layout = TUESDAY - datetime.timedelta(days_ago), mitchell(tables, 1, 1).numbered_on()
    session = start_session(club, None, title=title, date=date, rules=Rules(), layout=layout)
    stored = session.pairs.order_by("number")
    seats = {
        (pair.pk, seat): who
        for pair, two in zip(stored, pairs, strict=False)
        for seat, who in zip(PLAYER_SEATS, two, strict=False)
    }
    name_pairs(session, None, seats)
    return session


def seated(session):
    pairs = session.pairs.order_by("number")
    return [(str(pair.first_player or ""), str(pair.second_player or "")) for pair in pairs]


def busy_club(club, seed=1):
    """Returns Tuesday's 20 partnerships as they now stand. About 13 come each week, a tenth of
    those with a stand-in, and every third week two partnerships change partners for good."""
    chance = Random(seed)
    names = [f"{first} {last}" for first in FIRST_NAMES.split() for last in SURNAMES.split()]
    members = Player.objects.bulk_create(
        Player(club=club, name=name, club_number=str(number))
        for number, name in enumerate(chance.sample(names, 120), 1)
    )
    tuesday = [members[at : at + 2] for at in range(0, 40, 2)]
    thursday = [[members[at], members[at + 25]] for at in range(30, 55)]
    for week in range(12, 0, -1):
        if week % 3 == 0:
            one, other = chance.sample(tuesday, 2)
            one[1], other[1] = other[1], one[1]
        spare = chance.sample(members[40:], 13)
        came = [
            (first, spare.pop() if chance.random() < 0.1 else second)
            for first, second in chance.sample(tuesday, 13)
        ]
        night(club, 7 * week, came, tables=7)
        if week <= 4:
            night(club, 7 * week - 2, chance.sample(thursday, 14), "Thursday Pairs", tables=7)
    return tuesday
