import pytest
from PIL import Image, ImageDraw

from scoring.bridge.refusal import Refusal
from scoring.formats.badge import read_badge
from tests.pictures import noise, opened, plain, saved

RED, WHITE = (255, 0, 0), (255, 255, 255)


def colour_at(data, x, y):
    return opened(read_badge(data).png).convert("RGB").getpixel((x, y))


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF"])
def test_each_kind_is_drawn_afresh_in_two_sizes(kind):
    badge = read_badge(plain(kind=kind) + b"trailing words")
    pictures = [opened(badge.webp), opened(badge.png)]
    assert [(each.format, each.size) for each in pictures] == [
        ("WEBP", (72, 72)),
        ("PNG", (320, 320)),
    ]
    assert b"trailing words" not in badge.webp + badge.png


def test_a_wide_picture_is_kept_whole_on_white():
    wide = plain(size=(200, 50))
    assert [colour_at(wide, 0, 160), colour_at(wide, 160, 0)] == [RED, WHITE]


def test_a_photograph_is_turned_upright_and_loses_its_notes():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Ada Birch"})  # on its side, and who took it
    photograph = saved(Image.new("RGB", (200, 50), "red"), exif=exif)
    assert [colour_at(photograph, 0, 160), colour_at(photograph, 160, 0)] == [WHITE, RED]
    badge = read_badge(photograph)
    assert b"Ada Birch" not in badge.webp + badge.png


def test_a_white_cut_out_gets_a_dark_ground():
    picture = Image.new("RGBA", (64, 64))
    picture.paste("white", (16, 16, 48, 48))
    assert max(colour_at(saved(picture), 0, 0)) < 40


def test_a_white_roundel_with_a_dark_rim_stays_on_white():
    picture = Image.new("RGBA", (300, 300))
    ImageDraw.Draw(picture).ellipse((0, 0, 299, 299), "white", "black", width=3)
    assert colour_at(saved(picture), 0, 0) == WHITE


@pytest.mark.parametrize("height", [1, 100])
def test_a_cut_out_loses_its_empty_margin(height):
    picture = Image.new("RGBA", (2_000, 2_000))
    picture.paste("red", (0, 0, 1_000, height))
    assert [colour_at(saved(picture), x, 159) for x in (20, 300)] == [RED, RED]


def test_sixteen_bit_grey_stays_grey():
    assert colour_at(saved(Image.new("I;16", (64, 64), 0x8000)), 160, 160) == (128, 128, 128)


def test_the_small_picture_is_never_over_2_kb():
    assert len(read_badge(noise()).webp) <= 2_000


REFUSED = {
    "is empty": b"",
    "over 2 MB": plain() + bytes(2_000_000),
    "not a PNG, JPEG, WebP or GIF": plain(kind="TIFF"),
    "SVG drawing": b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>',
    "2,001 by 40 pixels": plain(size=(2_001, 40)),
    "64 by 31 pixels": plain(size=(64, 31)),
    "over 2,000 pixels": b"GIF89a\xff\xff\xff\xff" + plain(kind="GIF")[10:],
    "damaged or cut short": noise()[:500],
    "wholly transparent": saved(Image.new("RGBA", (64, 64))),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_is_not_a_small_picture_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read_badge(REFUSED[cause])
