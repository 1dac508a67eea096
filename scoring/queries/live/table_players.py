"""Finding a player for somebody who holds only a table's code."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.crypto import salted_hmac

from scoring.formats.names import is_placeholder
from scoring.models import ClubSession, Entrant, LiveTable, Pair, Player
from scoring.queries.my_result import plain_letters, public_players
from scoring.queries.names.habits import Habits
from scoring.queries.names.search import PlayerSearch, could_be_called

FEWEST_LETTERS = 2
FEWEST_FOR_UNLISTED = 3


class Found(NamedTuple):
    player: Player
    is_private: bool  # no public page gives this name, or this number
    seated: Pair | Entrant | None


def is_a_number(typed: str) -> bool:
    return any(map(str.isdigit, typed))


def letters_in(typed: str) -> int:
    return len("".join(plain_letters(typed).split()))


def players_found(session: ClubSession, typed: str) -> list[Found]:
    """Likeliest first. Letters never find a hidden player, since that would spell their name."""
    pairs = session.pairs.select_related("section")
    seated: dict[int | None, Pair | Entrant] = {
        id_: pair for pair in pairs for id_ in (pair.first_player_id, pair.second_player_id)
    }
    if session.rules.event.kind.has_own_entrants:
        places = session.entrant_players.select_related("entrant__session")
        seated = {each.player_id: each.entrant for each in places}
    if is_a_number(typed):
        holders = PlayerSearch(session).holders(typed)
        return [Found(each, True, None if each.hidden else seated.get(each.pk)) for each in holders]
    public = {*public_players(session.club).values_list("pk", flat=True), *seated}
    players = [
        each
        for each in session.club.players.filter(hidden=False, erased=False)
        if not is_placeholder(each.name)
        and could_be_called(each, typed)
        and (each.pk in public or letters_in(typed) >= FEWEST_FOR_UNLISTED)
    ]
    comes = Habits(session).attendance if len(players) > 1 else {}
    players.sort(
        key=lambda each: (each.pk in seated, -comes.get(each.pk, 0), plain_letters(each.name))
    )
    return [Found(each, each.pk not in public, seated.get(each.pk)) for each in players]


def token_for(table: LiveTable, player_id: int) -> str:
    """In place of an id, by which a table could seat, and so read, each member in turn."""
    return salted_hmac("table-player", f"{table.pk} {player_id}").hexdigest()[:16]


def player_with(table: LiveTable, token: str) -> Player | None:
    players = Player.objects.filter(club=table.session.club_id, erased=False)
    ids = players.values_list("pk", flat=True)
    return players.filter(pk__in=[pk for pk in ids if token_for(table, pk) == token]).first()


def pair_holding(session: ClubSession, player: Player) -> Pair | None:
    return session.pairs.filter(Q(first_player=player) | Q(second_player=player)).first()
