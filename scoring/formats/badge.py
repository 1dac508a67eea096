"""An uploaded picture, drawn afresh as a club's badge. Only its pixels are kept."""

import hashlib
from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from scoring.bridge.refusal import Refusal
from scoring.formats.colours import INK, WHITE

MAX_BADGE_BYTES = 2_000_000
FEWEST_PIXELS, MOST_PIXELS = 32, 2_000  # along a side
SMALL, LARGE = 72, 320  # pixels: twice the masthead's, and enough for paper and for a chat
MAX_SMALL_BYTES = 2_000  # every page loads it, within that page's 100 kB
_MARGIN = 12  # pixels of the large picture
KINDS = "PNG, JPEG, WebP or GIF"


@dataclass(frozen=True)
class BadgePictures:
    webp: bytes  # small
    png: bytes  # large

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.webp + self.png).hexdigest()[:12]


def read_badge(data: bytes) -> BadgePictures:
    square = _squared(_decoded(data))
    large = BytesIO()
    square.quantize().save(large, "PNG")
    return BadgePictures(_small(square), large.getvalue())


def _decoded(data: bytes) -> Image.Image:
    if not data:
        raise Refusal("That file is empty.")
    if len(data) > MAX_BADGE_BYTES:
        raise Refusal(f"That file is over {MAX_BADGE_BYTES // 10**6} MB. Save a smaller copy.")
    try:
        picture = Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP", "GIF"])
        _check_size(*picture.size)  # from its heading, before any pixel is unpacked
        upright = ImageOps.exif_transpose(picture)
        if upright.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
            upright = upright.point(lambda level: level / 256)
        return upright.convert("RGBA")
    except Refusal:
        raise
    except UnidentifiedImageError:
        if b"<svg" in data[:2_000]:
            raise Refusal("That is an SVG drawing. Save it as a PNG, and choose that.") from None
        raise Refusal(f"That file is not a {KINDS} picture.") from None
    except Image.DecompressionBombError:
        raise Refusal(f"That picture is over {MOST_PIXELS:,} pixels a side.") from None
    except Exception as error:  # Pillow's decoders raise errors of many kinds
        raise Refusal("That picture is damaged or cut short. Save it again.") from error


def _check_size(width: int, height: int) -> None:
    if min(width, height) < FEWEST_PIXELS or max(width, height) > MOST_PIXELS:
        raise Refusal(
            f"That picture is {width:,} by {height:,} pixels. "
            f"Each side must be from {FEWEST_PIXELS} to {MOST_PIXELS:,}."
        )


def _squared(picture: Image.Image) -> Image.Image:
    """Whole and centred, on white unless it is itself white."""
    alpha = picture.getchannel("A")
    if not (drawn := alpha.getbbox()):
        raise Refusal("That picture is wholly transparent.")
    is_cut_out = alpha.getextrema()[0] == 0
    square = Image.new("RGB", (LARGE, LARGE), INK if is_cut_out and _is_white(picture) else WHITE)
    # A cut-out loses whatever margin it came with, which could leave it a speck, and gets ours.
    picture = picture.crop(drawn)
    scale = (LARGE - 2 * _MARGIN * is_cut_out) / max(picture.size)
    width, height = (max(1, round(side * scale)) for side in picture.size)
    picture = picture.resize((width, height), Image.Resampling.LANCZOS)
    square.paste(picture, ((LARGE - width) // 2, (LARGE - height) // 2), picture)
    return square


def _is_white(picture: Image.Image) -> bool:
    """Line drawing on a white shield is not, though it is nearly all white."""
    levels = picture.convert("L").histogram(picture.getchannel("A"))
    return sum(levels[:200]) < 0.01 * sum(levels)


def _small(square: Image.Image) -> bytes:
    small = square.resize((SMALL, SMALL), Image.Resampling.LANCZOS)
    for quality in (90, 80, 65, 45, 20, 0):
        small.save(file := BytesIO(), "WEBP", quality=quality)
        if file.tell() <= MAX_SMALL_BYTES:
            break
    return file.getvalue()
