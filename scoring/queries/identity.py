"""A club's badge and colour, as pages and sheets need them."""

import base64
import hashlib
from typing import NamedTuple

from django.urls import reverse

from scoring.formats.colours import USUAL_COLOUR, light_shades, stylesheet, tint
from scoring.models import Badge, Club


class PaperIdentity(NamedTuple):
    colour: str  # readable on white
    wash: str
    badge: str  # a square picture as a data address, or empty


def on_paper(club: Club) -> PaperIdentity:
    colour = club.colour or USUAL_COLOUR
    png = badge_picture(club, "png")
    badge = f"data:image/png;base64,{base64.b64encode(png).decode()}" if png else ""
    return PaperIdentity(light_shades(colour).accent, tint(colour), badge)


def badge_picture(club: Club, ending: str) -> bytes:
    if not club.badge_digest:
        return b""
    stored = Badge.objects.filter(club=club, club__badge_digest=club.badge_digest)
    return bytes(stored.values_list(ending, flat=True).first() or b"")


def badge_address(club: Club, ending: str) -> str:
    return reverse("badge", args=[club.slug, club.badge_digest, ending])


def colours_version(colour: str) -> str:
    """Of the shades themselves, so that a release which derives others is seen at once."""
    return hashlib.sha256(stylesheet(colour).encode()).hexdigest()[:8]


def colours_address(colour: str) -> str:
    return f"{reverse('colours', args=[colour[1:]])}?v={colours_version(colour)}"
