"""Pictures to upload as a badge."""

import random
from io import BytesIO

from PIL import Image


def saved(picture, kind="PNG", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def plain(colour="red", size=(64, 64), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def noise():
    """The picture that packs worst: every pixel of the small badge has a colour of its own."""
    return saved(Image.frombytes("RGB", (72, 72), random.Random(1).randbytes(72 * 72 * 3)))


def opened(data):
    return Image.open(BytesIO(data))
