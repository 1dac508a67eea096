"""Whether a session is hearing from its Bridgemates, in words for staff."""

import datetime
from dataclasses import dataclass, field
from importlib.util import find_spec
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from scoring.models import Club, ClubSession, ConnectorLink, FollowedFile
from scoring.queries.live.bridgemate_plan import plan_of

State = ConnectorLink.State
LONGEST_SILENCE = datetime.timedelta(seconds=60)
LATE_RESULTS_FOR = datetime.timedelta(hours=24)  # from when the session was sent


def connector_club_id() -> int | None:
    """The club that the operator names, or else the only one. No query without an address."""
    if not settings.BRIDGEMATE_URL:
        return None
    slug = settings.BRIDGEMATE_CLUB
    clubs = Club.objects.filter(Q(slug__iexact=slug) if slug else Q(is_demo=False))
    ids = list(clubs.values_list("pk", flat=True)[:2])
    return ids[0] if len(ids) == 1 else None


def set_up_fault() -> str:
    """What the operator must put right. It never repeats a variable's value."""
    try:
        address = urlsplit(settings.BRIDGEMATE_URL)
        is_plain = address.hostname and address.port != 0 and "@" not in address.netloc
    except ValueError:
        is_plain = False
    if not is_plain or address.scheme not in ("http", "https") or address.query:
        return "CLUBSCORE_BRIDGEMATE_URL must be the Data Connector’s address, as http://HOST:PORT."
    if not (settings.BRIDGEMATE_ID and settings.BRIDGEMATE_KEY):
        return "The server needs both CLUBSCORE_BRIDGEMATE_ID and CLUBSCORE_BRIDGEMATE_KEY."
    if not find_spec("bridgemate_dataconnector"):
        return "The server lacks the makers’ client. Install clubscore with its bridgemate extra."
    return ""


def event_fault(session: ClubSession) -> str:
    kind = session.rules.event.kind
    if kind.has_own_entrants and not kind.has_teams:
        return f"clubscore cannot run {kind.words} on Bridgemates. Score on phones or on paper."
    return ""


def links_in_use(club_id: int) -> QuerySet[ConnectorLink]:
    """After play has ended, results may still come for a while."""
    is_live = Q(session__live_since__isnull=False, session__published_at=None)
    is_recent = Q(asked_at__gt=timezone.now() - LATE_RESULTS_FOR) & ~Q(state=State.ASKED)
    links = ConnectorLink.objects.filter(session__club=club_id, session__deleted_at=None)
    return links.filter(is_live | is_recent).exclude(state=State.OVER).order_by("pk")


@dataclass(frozen=True)
class Status:
    headline: str
    detail: str = ""
    is_working: bool = False
    is_failing: bool = False
    cautions: list[str] = field(default_factory=list)
    link: ConnectorLink | None = None  # if it is in use
    is_passing: bool = False  # it is about to change
    may_send: bool = False

    @property
    def may_reconnect(self) -> bool:
        return self.link is not None and self.link.state == State.RUNNING


def status_of(session: ClubSession) -> Status | None:
    """None where Bridgemates play no part."""
    followed = FollowedFile.objects.filter(session=session).first() if session.is_live else None
    if followed:
        return _of_file(followed)
    if connector_club_id() != session.club_id:
        return None
    link = links_in_use(session.club_id).filter(session=session).first()
    if not (link or session.is_live):
        return None
    if fault := set_up_fault():
        return Status("Not set up", fault, is_failing=True)
    if link is None and (fault := event_fault(session)):
        return Status("Not in use", fault)
    if link is None:
        detail = "To score on them, send them this session."
        return Status("Not in use", detail, may_send=True)
    return _of_link(session, link)


def _is_silent(since: datetime.datetime) -> bool:
    return timezone.now() - since > LONGEST_SILENCE


def _of_file(followed: FollowedFile) -> Status:
    if followed.is_stopped or _is_silent(followed.seen_at):
        detail = "No results are coming from the file. Start clubscore follow again."
        return Status("Not following the file", detail, is_failing=True)
    if followed.problem:
        return Status("Waiting for the file", followed.problem, is_failing=True)
    return Status("Following the file", "Results come in as the tables enter them.", True)


def _of_link(session: ClubSession, link: ConnectorLink) -> Status:
    cautions = [link.left_out] if link.left_out else []
    is_running, unsent = link.state == State.RUNNING, ""
    if is_running and session.is_live:
        plan = plan_of(session, link.sent)
        cautions += plan.cautions
        due = {
            "the new movement": plan.sections_due,
            "names": plan.players_due or plan.seats_due,
            "deals": plan.deals_due,
        }
        if parts := [part for part, is_due in due.items() if is_due]:
            unsent = f"Not yet sent: {', '.join(parts)}."
    problem = link.problem
    if _is_silent(max(link.looked_at or link.asked_at, link.asked_at)):
        problem = "The server has not been in touch with the Data Connector for over a minute."
    if problem:
        headlines = {State.ASKED: "Not sent", State.UNSURE: "Not confirmed"}
        headline, detail = headlines.get(State(link.state), "Not working"), f"{problem} {unsent}"
    elif not is_running:
        headline, detail = "Sending", "Waiting for the Data Connector to accept the session."
    elif link.wants_reconnecting:
        headline, detail = "Reconnecting", unsent
    elif session.is_live:
        headline, detail = "Working", unsent or "The Data Connector has the session as it stands."
    else:
        headline, detail = "Play has ended", "A result that still comes waits for the director."
    return Status(
        headline,
        detail.strip(),
        is_working=is_running and not problem,
        is_failing=bool(problem),
        cautions=cautions,
        link=link,
        is_passing=not problem and (not is_running or link.wants_reconnecting or bool(unsent)),
        may_send=session.is_live and link.state == State.UNSURE and bool(problem),
    )
