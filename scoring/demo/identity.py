"""The demo club's colour, and a badge of the four suits."""

from io import BytesIO

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

from scoring.actions.identity import set_badge, set_colour
from scoring.formats.badge import read_badge
from scoring.models import Club

NAVY, RED, WHITE = "#1d3f72", "#c0322b", "#ffffff"


def add_identity(club: Club) -> None:
    picture = Image.new("RGB", (320, 320), WHITE)
    pen = ImageDraw.Draw(picture)
    font = ImageFont.truetype(settings.ASSETS / "static" / "fonts" / "semibold.ttf", 190)
    suits = {"♠": (98, 96), "♥": (222, 96), "♦": (98, 224), "♣": (222, 224)}
    for suit, (x, y) in suits.items():
        left, top, right, bottom = pen.textbbox((0, 0), suit, font)
        corner = x - (left + right) / 2, y - (top + bottom) / 2
        pen.text(corner, suit, RED if suit in "♥♦" else NAVY, font)
    picture.save(file := BytesIO(), "PNG")
    set_colour(club, NAVY)
    set_badge(club, read_badge(file.getvalue()))
