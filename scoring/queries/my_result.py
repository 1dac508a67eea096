"""Finding a member by name, and their latest result."""

import unicodedata
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from scoring.bridge.ranking import list_title
from scoring.models import Club, ClubSession, Pair, Player, Standing
from scoring.queries.past_results import IN_PUBLISHED_SESSION


def public_players(club: Club) -> QuerySet[Player]:
    """Those with a published result. Being on the members list does not make a name public."""
    published = Pair.objects.filter(IN_PUBLISHED_SESSION)
    return club.players.filter(
        Exists(published.filter(first_player=OuterRef("pk")))
        | Exists(published.filter(second_player=OuterRef("pk"))),
        hidden=False,
    )


def plain_letters(name: str) -> str:
    """For searching only: “Zoë O’Dell” is found by “zoe odell”."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_UNACCENTED))
    return "".join(letter for letter in letters if letter.isalnum() or letter.isspace())


_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "-": " "})


def matching(players: QuerySet[Player], typed: str) -> list[Player]:
    """In name order. SQLite folds neither case nor accents beyond ASCII, so this is done here."""
    words = plain_letters(typed).split()
    named = sorted(((plain_letters(player.name), player) for player in players), key=lambda p: p[0])
    return [player for name, player in named if all(word in name for word in words)]


@dataclass(frozen=True)
class LatestResult:
    session: ClubSession
    standing: Standing
    partner: str
    list_size: int
    list_title: str
    scorecard_url: str


def latest_result(player: Player) -> LatestResult | None:
    pairs = Pair.objects.filter(Q(first_player=player) | Q(second_player=player))
    standing = (
        Standing.objects.filter(IN_PUBLISHED_SESSION, pair__in=pairs, boards__gt=0)
        .select_related(
            "session__club", "pair__section", "pair__first_player", "pair__second_player"
        )
        .order_by("-session__date", "-session_id")
        .first()
    )
    if standing is None:
        return None
    session, pair = standing.session, standing.pair
    partner = pair.second_player if pair.first_player == player else pair.first_player
    placed = session.standings.filter(list_name=standing.list_name, place__isnull=False)
    return LatestResult(
        session=session,
        standing=standing,
        partner=partner.public_name if partner else "",
        list_size=placed.count(),
        list_title=list_title(standing.list_name),
        scorecard_url=session.url("scorecard", pair.key.label(session.sections.count() > 1)),
    )
