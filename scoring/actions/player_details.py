"""Adding, renaming, hiding and deleting one of the club's players."""

from django.db import transaction

from scoring.actions.players import Roll, tidy_name
from scoring.bridge.refusal import Refusal
from scoring.models import Club, ClubSession, Player
from scoring.queries.roster import listed_players, number_key, sessions_of


def locked(player: Player) -> Player:
    """The player as stored now. Others who change the club's list wait for this transaction."""
    club = Club.objects.select_for_update().get(pk=player.club_id)
    if stored := listed_players(club).select_for_update().filter(pk=player.pk).first():
        return stored
    raise Refusal("Someone else has just merged or removed this player.")


@transaction.atomic
def save_player(club: Club, player: Player | None, name: str, national_number: str) -> Player:
    Club.objects.select_for_update().get(pk=club.pk)
    player = locked(player) if player else Player(club=club)
    number = number_key(national_number)
    holder = Roll(club).by_number.get(number)
    if holder and holder.pk != player.pk and number != number_key(player.national_number):
        raise Refusal(f"{holder} has that number. If they are one person, merge them.")
    player.name, player.national_number = tidy_name(name), national_number.strip()
    player.save()
    return player


@transaction.atomic
def set_hidden(player: Player, hidden: bool) -> None:
    player = locked(player)
    player.hidden = hidden
    player.save()


@transaction.atomic
def delete_player(player: Player) -> None:
    player = locked(player)
    if session := sessions_of(player).order_by("-date").first():
        raise Refusal(f"{player} played in {named(session)}, so cannot be deleted.")
    if player.hidden:  # the next file to name them would make the name public
        raise Refusal(f"The name of {player} is hidden, and deleting it would forget that.")
    player.delete()
    player.club.move_on()


def named(session: ClubSession) -> str:
    return f"{session} (a deleted session)" if session.deleted_at else str(session)
