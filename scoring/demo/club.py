"""The demo club and its director's login."""

import datetime

from django.db import transaction
from django.utils.crypto import salted_hmac

from scoring.actions.setup import add_staff, free_name
from scoring.bridge.rules import Rules, Scheme
from scoring.demo.identity import add_identity
from scoring.demo.ladders import add_ladders
from scoring.demo.season import add_season
from scoring.models import Club, Role, User
from scoring.models.locks import lock_list_of_clubs


@transaction.atomic
def ensure_demo_club(today: datetime.date) -> Club:
    """Adds it once, whole or not at all, and leaves it as visitors have changed it after that."""
    lock_list_of_clubs()
    if club := Club.objects.filter(is_demo=True).first():
        return club
    slug = free_name("demo", Club.objects.values_list("slug", flat=True))
    club = Club.objects.create(
        name="Demo Bridge Club",
        slug=slug,
        is_demo=True,
        stored_rules=Rules(masterpoints=Scheme.EBU).as_dict(),
        uses_handicaps=True,
    )
    username = free_name("demo", User.objects.values_list("username", flat=True))
    add_staff(club, username, _password(), Role.DIRECTOR)
    add_identity(club)
    add_season(club, today)
    add_ladders(club, today)
    # A second spelling of a regular, to try merging on.
    club.players.create(name="A. Birch")
    return club


def demo_login(club: Club) -> tuple[str, str] | None:
    """The director's name and password, unless someone has changed them."""
    first = club.memberships.order_by("pk").first()
    if first and first.role == Role.DIRECTOR and first.user.check_password(_password()):
        return first.user.username, _password()
    return None


def _password() -> str:
    """As random as the secret key it comes from, so it can be printed again without being kept."""
    digits = salted_hmac("demo", "director's password", algorithm="sha256").hexdigest()
    return "-".join(digits[start : start + 4] for start in range(0, 16, 4))
