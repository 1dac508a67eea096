"""Giving a club its badge and colour."""

from django.db import transaction

from scoring.formats.badge import BadgePictures
from scoring.formats.colours import USUAL_COLOUR, read_colour
from scoring.models import Badge, Club
from scoring.models.locks import lock_club


def set_colour(club: Club, colour: str) -> None:
    colour = read_colour(colour)
    club.colour = "" if colour == USUAL_COLOUR else colour
    club.save(update_fields=["colour"])


@transaction.atomic
def set_badge(club: Club, pictures: BadgePictures | None) -> None:
    """None takes it away."""
    lock_club(club.pk)
    Badge.objects.filter(club=club).delete()
    if pictures:
        Badge.objects.create(club=club, webp=pictures.webp, png=pictures.png)
    club.badge_digest = pictures.digest if pictures else ""
    club.save(update_fields=["badge_digest"])
