"""The shades that pages and sheets take from a club's one colour, readable whichever it is."""

import colorsys
import re
from dataclasses import dataclass, fields
from functools import lru_cache

from scoring.bridge.refusal import Refusal

USUAL_COLOUR = "#14533f"
WHITE, INK, DARK_CARD = "#ffffff", "#111418", "#1b2026"
# WCAG asks for 4.5. The margin is for the tinted rows and notices on which links also stand.
_ON_WHITE, _ON_DARK = 6.0, 7.5
# Green and red grounds mean good and bad, so a club of either hue marks "me" with these.
_NEUTRAL_WASH, _DARK_NEUTRAL_WASH = "#e4edfa", "#222f40"


@dataclass(frozen=True)
class Shades:
    """Each is the token of the same name in base.css."""

    brand: str
    on_brand: str
    accent: str
    on_accent: str
    accent_wash: str

    def declarations(self) -> str:
        names = (field.name for field in fields(self))
        return "".join(f"--{name.replace('_', '-')}:{getattr(self, name)};" for name in names)


def read_colour(text: str) -> str:
    if not (match := re.fullmatch(r"#?([0-9a-f]{6})", text.strip().lower())):
        raise Refusal("Give the colour as # and six digits or letters from a to f, like #1d3f72.")
    return f"#{match[1]}"


@lru_cache(maxsize=256)
def light_shades(colour: str) -> Shades:
    accent = _set_apart(colour, WHITE, _ON_WHITE)
    wash = _NEUTRAL_WASH if _is_green_or_red(colour) else tint(colour)
    if contrast(colour, INK) >= 7:  # a pale colour stays as it is, under dark words
        return Shades(colour, INK, accent, WHITE, wash)
    return Shades(_set_apart(colour, WHITE, 4.6), WHITE, accent, WHITE, wash)


@lru_cache(maxsize=256)
def dark_shades(colour: str) -> Shades:
    """The masthead is always deep, since a bright one would glare."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    calmer = _written(colorsys.hls_to_rgb(hue, max(lightness, 0.66), min(saturation, 0.65)))
    accent = _set_apart(calmer, DARK_CARD, _ON_DARK)
    wash = _DARK_NEUTRAL_WASH if _is_green_or_red(colour) else _mix(accent, DARK_CARD, 0.13)
    return Shades(_set_apart(colour, WHITE, 7), WHITE, accent, INK, wash)


def stylesheet(colour: str, selector: str = ":root") -> str:
    light, dark = light_shades(colour).declarations(), dark_shades(colour).declarations()
    return f"{selector}{{{light}}}@media (prefers-color-scheme:dark){{{selector}{{{dark}}}}}\n"


def contrast(one: str, other: str) -> float:
    """WCAG 2's ratio, from 1 to 21."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def _set_apart(colour: str, ground: str, ratio: float) -> str:
    """The nearest colour of the same hue that has this contrast with the ground."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*_channels(colour))
    step = -0.005 if ground == WHITE else 0.005
    while contrast(colour, ground) < ratio:
        lightness = min(1, max(0, lightness + step))
        colour = _written(colorsys.hls_to_rgb(hue, lightness, saturation))
    return colour


def _is_green_or_red(colour: str) -> bool:
    hue, _, saturation = colorsys.rgb_to_hls(*_channels(colour))
    degrees = 360 * hue
    return saturation > 0.1 and (80 <= degrees <= 175 or not 20 < degrees < 330)


def tint(colour: str) -> str:
    """Pale, and still plainly of this hue, which mixing with white would turn grey."""
    hue, _, saturation = colorsys.rgb_to_hls(*_channels(colour))
    strength = min(0.8, 1.5 * saturation)
    tints = (_written(colorsys.hls_to_rgb(hue, each / 100, strength)) for each in range(92, 101))
    return next(tint for tint in tints if contrast(tint, WHITE) <= 1.17)


def _mix(colour: str, ground: str, share: float) -> str:
    both = zip(_channels(colour), _channels(ground), strict=True)
    return _written(tuple(share * own + (1 - share) * under for own, under in both))


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else float(((each + 0.055) / 1.055) ** 2.4)
        for each in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(colour: str) -> tuple[float, ...]:
    return tuple(each / 255 for each in bytes.fromhex(colour[1:]))


def _written(channels: tuple[float, ...]) -> str:
    return "#" + bytes(round(each * 255) for each in channels).hex()
