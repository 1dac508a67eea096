"""Whether a file of any kind could name a person. Any doubt counts as yes."""

import html
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from io import BytesIO
from urllib.parse import unquote

from scoring.bridge.refusal import Refusal
from scoring.formats.text import MAX_FILE_BYTES, decode_text

_ACCENTS = re.compile("[\u0300-\u036f]")
_SHORT = 4  # letters or digits: these turn up inside other words and numbers


def traces_of(names: Iterable[str], numbers: Iterable[str]) -> re.Pattern[str]:
    """Surnames and numbers. A first name may be in another column, or be an initial."""
    patterns = [
        rf"(?<!\d)0*{re.escape(key)}(?!\d)"
        for number in numbers
        if (key := number.strip().casefold().lstrip("0"))
    ]
    for name in names:
        words = unicodedata.normalize("NFC", name).partition(",")[0].replace(".", " ").split()
        surname = next((word for word in reversed(words) if len(word) > 1), name).lower()
        # An accent or an apostrophe may be in any encoding, or spelt out, or left off.
        pattern = ".{0,6}".join(re.split("[^a-z0-9]+", surname))
        patterns.append(pattern if len(surname) > _SHORT else f"(?<![a-z]){pattern}(?![a-z])")
    return re.compile("|".join(patterns))


def could_name(data: bytes, traces: re.Pattern[str]) -> bool:
    try:
        return any(traces.search(text) for part in _parts(data) for text in _readings(part))
    except Exception:
        return True


def _parts(data: bytes) -> Iterator[bytes]:
    if not data.startswith(b"PK\x03\x04"):
        yield data
        return
    with zipfile.ZipFile(BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise Refusal("It is too large to search.")
        yield "\n".join(archive.namelist()).encode()
        yield from filter(bytes.strip, map(archive.read, archive.infolist()))


def _readings(data: bytes) -> Iterator[str]:
    """As written, and with the escapes and tags of XML, JSON and PBN undone."""
    text = decode_text(data)
    for reading in {text, re.sub(r"<[^<>]*>", "", text)}:
        plain = re.sub(r"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)), reading)
        plain = unicodedata.normalize("NFKD", unquote(html.unescape(plain)))
        yield _ACCENTS.sub("", plain).casefold()
