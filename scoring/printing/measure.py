"""The room on a page, and how much of it some words take. Lengths are in points or ems."""

from functools import cache, lru_cache

from django.conf import settings
from PIL import ImageFont

from scoring.bridge.facts import PairFacts
from scoring.models import Club
from scoring.models.club import WITHHELD

# The room inside the margins, on whichever of A4 and Letter has less.
PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 525, 662
LANDSCAPE_WIDTH, LANDSCAPE_HEIGHT = 745, 478
_A4_IS_LONGER_BY = 50
LETTER_EMS = 0.5  # the width of a digit, and of an average letter

# Line heights that print.css has a class for, in hundredths of an em.
_LEADINGS = (120, 125, 130, 135, 140, 150, 160, 170, 180, 200, 220, 250)
_UNITS = 1000


def extra_length(club: Club) -> int:
    """What the club's paper adds to the long side of that room."""
    return _A4_IS_LONGER_BY * (club.paper == Club.Paper.A4)


def leading(ems_a_row: float) -> int:
    """The most open line height that fits."""
    return max((each for each in _LEADINGS if each <= 100 * ems_a_row), default=_LEADINGS[0])


@cache
def _font() -> ImageFont.FreeTypeFont:
    path = settings.STATICFILES_DIRS[0] / "fonts" / "semibold.ttf"
    return ImageFont.truetype(path, _UNITS, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _width(letter: str) -> float:
    # Beyond Latin, Greek and Cyrillic another font draws it, and may take a whole em.
    return _font().getlength(letter) / _UNITS if letter < "\u2e80" else 1


def ems(text: str) -> float:
    """In semibold, which is the wider weight."""
    return sum(map(_width, text))


def names_within(pair: PairFacts, room: float, *, initials: bool = False) -> str:
    """In full if they fit, or else with initials, or else surnames alone, cut short at need."""
    people = [
        [player.label] if player.name in ("", WITHHELD) else player.name.split(maxsplit=1)
        for player in pair.players
    ]
    with_initials = [" ".join([f"{name[0]}." for name in each[:-1]] + each[-1:]) for each in people]
    surnames = [each[-1] for each in people]
    for names in [pair.names, " & ".join(with_initials)][initials:]:
        if ems(names) <= room:
            return names
    while ems(names := " & ".join(surnames)) > room and len(longest := max(surnames, key=len)) > 2:
        surnames[surnames.index(longest)] = longest.removesuffix("…")[:-1].rstrip(" -") + "…"
    return names
