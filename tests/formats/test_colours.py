"""Whatever colour a club picks, its words can be read on every ground that base.css gives them."""

import colorsys
import re
from dataclasses import asdict

import pytest
from django.conf import settings
from hypothesis import example, given
from hypothesis import settings as trying
from hypothesis import strategies as st

from scoring.bridge.refusal import Refusal
from scoring.formats.colours import (
    USUAL_COLOUR,
    contrast,
    dark_shades,
    light_shades,
    read_colour,
)

AA = 4.5
GROUNDS = ["paper", "card", "shade", "accent-wash", "good-wash", "bad-wash", "amber-wash"]
WORDS = ["ink", "quiet", "accent", "good", "bad", "amber"]
PAIRS = [(words, ground) for words in WORDS for ground in GROUNDS]
PAIRS += [("on-brand", "brand"), ("on-accent", "accent")]

_css = (settings.ASSETS / "static/css/base.css").read_text()
LIGHT, _dark = (
    dict(re.findall(r"--([\w-]+): (#\w{6});", block))
    for block in re.findall(r":root \{(.*?)\}", _css, re.DOTALL)
)
DARK = LIGHT | _dark


def unreadable(tokens, shades=None):
    own = asdict(shades) if shades else {}
    tokens = tokens | {name.replace("_", "-"): colour for name, colour in own.items()}
    return [pair for pair in PAIRS if contrast(*(tokens[name] for name in pair)) < AA]


@pytest.mark.parametrize(
    ("one", "other", "ratio"),
    [("#000000", "#ffffff", 21), ("#767676", "#ffffff", 4.54), ("#ffffff", "#0000ff", 8.59)],
)
def test_contrast_is_wcags(one, other, ratio):
    assert round(contrast(one, other), 2) == ratio


@pytest.mark.parametrize("tokens", [LIGHT, DARK], ids=["light", "dark"])
def test_a_club_with_no_colour_is_readable(tokens):
    assert unreadable(tokens) == []


@trying(max_examples=300, deadline=None)
@given(st.binary(min_size=3, max_size=3).map(lambda channels: f"#{channels.hex()}"))
@example("#ffffff")
@example("#000000")
@example("#ffff00")
@example("#0000ff")
@example("#ff0000")
@example("#777777")
def test_any_colour_is_readable_in_light_and_dark(colour):
    assert unreadable(LIGHT, light_shades(colour)) == []
    assert unreadable(DARK, dark_shades(colour)) == []


@pytest.mark.parametrize("colour", ["#1d3f72", "#e8b931", "#ffffff", USUAL_COLOUR])
def test_a_deep_or_pale_colour_heads_the_page_unchanged(colour):
    assert light_shades(colour).brand == colour


def hue(colour):
    return 360 * colorsys.rgb_to_hls(*(each / 255 for each in bytes.fromhex(colour[1:])))[0]


@pytest.mark.parametrize("colour", [USUAL_COLOUR, "#2e8b22", "#c8102e", "#7a1f1f"])
@pytest.mark.parametrize(("shades", "tokens"), [(light_shades, LIGHT), (dark_shades, DARK)])
@pytest.mark.parametrize("meaning", ["good-wash", "bad-wash"])
def test_my_row_looks_neither_good_nor_bad_in_a_green_or_red_club(colour, shades, tokens, meaning):
    apart = abs(hue(shades(colour).accent_wash) - hue(tokens[meaning]))
    assert min(apart, 360 - apart) > 45


def test_the_stylesheet_marks_me_as_the_usual_colour_would():
    assert (LIGHT["accent-wash"], DARK["accent-wash"]) == (
        light_shades(USUAL_COLOUR).accent_wash,
        dark_shades(USUAL_COLOUR).accent_wash,
    )


def test_the_usual_colour_is_the_stylesheets():
    assert LIGHT["brand"] == USUAL_COLOUR


@pytest.mark.parametrize("text", ["", "red", "#123", "#12345g", "#123456;}body{"])
def test_anything_but_six_digits_is_refused(text):
    with pytest.raises(Refusal, match="six digits"):
        read_colour(text)
