"""Adding, renaming, hiding and deleting one of the club's players."""

from collections.abc import Collection
from copy import copy

from django.db import transaction

from scoring.actions.addresses.keeping import set_address
from scoring.bridge.facts import Person
from scoring.bridge.refusal import Refusal
from scoring.formats.handicaps import parse_typed_handicap
from scoring.formats.names import is_placeholder, number_shown_as
from scoring.formats.people import UNNAMED
from scoring.models import Club, ClubSession, Player
from scoring.queries.likeness import Numbers, as_written, name_key, tidy_name
from scoring.queries.register import Register, Source
from scoring.queries.roster import listed_players, sessions_of


def locked(player: Player) -> Player:
    """The player as stored now. Others who change the club's list wait for this transaction."""
    club = Club.objects.select_for_update().get(pk=player.club_id)
    if stored := listed_players(club).select_for_update().filter(pk=player.pk).first():
        return stored
    raise Refusal("Someone else has just merged or removed this player.")


@transaction.atomic
def save_player(
    club: Club,
    player: Player | None,
    name: str,
    national_number: str,
    club_number: str | None = None,
    forget: Collection[int] = (),
    grade: str | None = None,
    handicap: str | None = None,
    status: str | None = None,
    email: str | None = None,
    has_asked: bool = False,
) -> Player:
    """A detail of None is left as it is. `forget` has the ids of former names."""
    Club.objects.select_for_update().get(pk=club.pk)
    player = locked(player) if player else Player(club=club)
    was = copy(player)
    player.name, player.national_number = tidy_name(name), national_number.strip()
    if club_number is not None:
        player.club_number = club_number.strip()
    if grade is not None:
        player.grade = " ".join(grade.split())
    if handicap is not None:
        player.handicap = parse_typed_handicap(handicap) if handicap else None
    if status is not None:
        player.status = " ".join(status.split())
    if number_shown_as(player.name):
        player.name = Person("", player.national_number, None, player.club_number).label or UNNAMED
    _check_numbers_are_free(player, Numbers.of(was))
    player.save()
    if email is not None:
        set_address(player, email, has_asked)
    if was.pk:
        player.former_names.filter(pk__in=forget, former_id=None).delete()
        _remember(was, player)
    return player


class NumberTaken(Refusal):
    def __init__(self, holder: Player, kind: str) -> None:
        super().__init__(f"{holder} has that number. If they are one person, merge them.")
        self.field = f"{kind}_number"


def _check_numbers_are_free(player: Player, before: Numbers) -> None:
    register = Register(player.club)
    for kind, number, old in zip(Numbers._fields, Numbers.of(player), before, strict=True):
        holders = [member.player for member in register.holding(kind, number)]
        if number != old and holders and player not in holders:
            raise NumberTaken(holders[0], kind)


def _remember(was: Player, player: Player) -> None:
    """Files go on using an old name. An old number may have been a slip, so is only a hint."""
    if name_key(was.name) != name_key(player.name) and not is_placeholder(was.name):
        player.former_names.get_or_create(name=was.name, source=Source.RENAMED)
    if Numbers.of(was).known - Numbers.of(player).known:
        player.former_names.get_or_create(defaults=None, source=Source.ASSUMED, **as_written(was))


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
