"""Giving past sessions the club's masterpoints and handicaps. No score or place moves."""

import datetime
from collections.abc import Collection
from dataclasses import asdict

from scoring.actions.handicaps import store_handicaps
from scoring.bridge.masterpoints import with_scale_of
from scoring.bridge.rules import Rules, Scheme
from scoring.models import Club, ClubSession, Pair, User, editing
from scoring.models.staging import Turns
from scoring.queries.past_sessions import DueHandicaps, Lack, due_handicaps, lacking_masterpoints


def bring_up_to_date(
    club: Club, user: User | None, lacks: Collection[Lack], first_day: datetime.date | None = None
) -> int:
    """Returns how many sessions changed. Each has a short transaction of its own, so that nobody's
    saves wait, and a second call finishes one that was cut short."""
    turns, changed = Turns(), set()
    for due in list(due_handicaps(club, lacks, first_day)):
        with turns.turn():
            if _give_handicaps(due, user):
                changed.add(due.session.pk)
    for session in lacking_masterpoints(club, first_day) if Lack.MASTERPOINTS in lacks else ():
        with turns.turn():
            if _give_masterpoints(session, user, club.rules):
                changed.add(session.pk)
    return len(changed)


def _give_handicaps(due: DueHandicaps, user: User | None) -> bool:
    with editing(due.session.pk, user, "Worked out the handicaps", "handicaps.set") as edit:
        session = edit.session
        if session.revision == due.session.revision:
            session.stored_handicap_method = asdict(due.method)
            session.save(update_fields=["stored_handicap_method"])
            pairs = [
                Pair(pk=pk, handicap=handicap, handicap_source=due.sources[pk].value)
                for pk, handicap in due.by_pair.items()
            ]
            Pair.objects.bulk_update(pairs, ["handicap", "handicap_source"])
        elif session.is_published and session.rules.takes_handicaps:  # it changed meanwhile
            method = session.handicap_method or due.method
            if not method.given:
                store_handicaps(session, method)
    return edit.change is not None


def _give_masterpoints(session: ClubSession, user: User | None, scale: Rules) -> bool:
    with editing(session.pk, user, "Awarded masterpoints", "masterpoints.award") as edit:
        if edit.session.rules.masterpoints is Scheme.NONE:
            edit.session.stored_rules = with_scale_of(edit.session.rules, scale).as_dict()
            edit.session.save(update_fields=["stored_rules"])
    return edit.change is not None
