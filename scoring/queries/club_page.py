"""The list of a club's sessions, each with its winners."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from scoring.bridge.ranking import list_title
from scoring.models import ClubSession, Standing


@dataclass(frozen=True)
class Winner:
    list_title: str
    names: str
    percent: Fraction | None
    total: Fraction
    pair_id: str


def with_winners(sessions: Iterable[ClubSession]) -> list[tuple[ClubSession, list[Winner]]]:
    sessions = list(sessions)
    firsts = Standing.objects.filter(session__in=sessions, place=1).select_related(
        "pair__first_player", "pair__second_player", "pair__section"
    )
    winners = defaultdict(list)
    for standing in firsts.order_by("position"):
        pair = standing.pair
        players = filter(None, [pair.first_player, pair.second_player])
        names = " & ".join(player.public_name for player in players) or str(pair)
        winners[standing.session_id].append(
            Winner(
                list_title(standing.list_name),
                names,
                standing.percent,
                standing.total,
                pair.key.label(with_section=True),
            )
        )
    return [(session, winners[session.pk]) for session in sessions]
