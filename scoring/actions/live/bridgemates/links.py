"""What staff ask of the Bridgemates, and the background work that does it."""

import datetime
import logging

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, ConnectorLink
from scoring.models.live.bridgemates import PROBLEM_LENGTH
from scoring.models.locks import lock_club
from scoring.queries.live.bridgemates import (
    connector_club_id,
    event_fault,
    links_in_use,
    set_up_fault,
)
from scoring.runner import Worker

logger = logging.getLogger(__name__)

State = ConnectorLink.State
LONGEST_LOOK = datetime.timedelta(seconds=30)  # after which its server is taken to have died


def send_session(session: ClubSession) -> None:
    """Asks for the devices to be cleared and given this session."""
    with transaction.atomic():
        lock_club(session.club_id)
        session.refresh_from_db()
        _require_connector(session)
        if not session.is_live:
            raise Refusal("Open the session to the tables first.")
        if fault := event_fault(session):
            raise Refusal(fault)
        others = links_in_use(session.club_id).exclude(session=session)
        if other := next((x.session for x in others if x.session.is_live), None):
            raise Refusal(f"The Bridgemates are in use for {other}. End its play first.")
        link = ConnectorLink.objects.filter(session=session).first()
        if link and link.state in (State.ASKED, State.RUNNING):
            raise Refusal("Somebody has already asked for this session to be sent.")
        if link:
            link.delete()
        ConnectorLink.objects.create(session=session)
    transaction.on_commit(_worker.wake)


def reconnect(session: ClubSession) -> None:
    _require_connector(session)
    running = ConnectorLink.objects.filter(session=session, state=State.RUNNING)
    if not running.update(wants_reconnecting=True, asked_at=timezone.now(), left_out=""):
        raise Refusal("The Bridgemates do not have this session.")
    transaction.on_commit(_worker.wake)


def let_go(session: ClubSession) -> None:
    """Nothing more is sent or fetched. The devices keep what they have."""
    ConnectorLink.objects.filter(session=session).update(state=State.OVER)


def _require_connector(session: ClubSession) -> None:
    if connector_club_id() != session.club_id:
        raise Refusal("This server does not run this club’s Bridgemates.")
    if fault := set_up_fault():
        raise Refusal(fault)


def talk_to_bridgemates() -> None:
    if (club_id := connector_club_id()) is None or set_up_fault():
        return
    from scoring.actions.live.bridgemates.exchange import exchange  # the client is an extra

    for id_ in links_in_use(club_id).values_list("pk", flat=True):
        now, same = timezone.now(), ConnectorLink.objects.filter(pk=id_)
        is_free = Q(claimed_until=None) | Q(claimed_until__lt=now)
        if (
            not links_in_use(club_id)
            .filter(is_free, pk=id_)
            .update(claimed_until=now + LONGEST_LOOK)
        ):
            continue
        problem = "clubscore could not store what the Bridgemates sent. It will try again."
        try:
            if link := same.select_related("session__club").first():
                problem = exchange(link)[:PROBLEM_LENGTH]
                if problem and problem != link.problem:
                    logger.error("Bridgemates: %s", problem)
        finally:
            same.update(claimed_until=None, looked_at=timezone.now(), problem=problem)


_worker = Worker(
    "Bridgemates", talk_to_bridgemates, "The Bridgemates were not heard.", 2, (2, 5, 10)
)


def start_bridgemates() -> None:
    if not settings.BRIDGEMATE_URL:
        return
    if fault := set_up_fault():
        logger.error("Bridgemates: %s", fault)
        return
    if connector_club_id() is None:
        logger.error("Bridgemates: set CLUBSCORE_BRIDGEMATE_CLUB to the slug of their club.")
    _worker.start()
