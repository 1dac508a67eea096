"""From a file's bytes to its text, however it was saved."""

import codecs
import re
import unicodedata

from scoring.bridge.refusal import Refusal

MAX_FILE_BYTES = 20 * 1024 * 1024

# UTF-32's little-endian mark begins with UTF-16's, so it has to be tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    rb"PK\x03\x04": "a workbook or a zip archive",
    rb"\xd0\xcf\x11\xe0": "an Excel or Word document in the old format (.xls) or with a password",
    rb"%PDF": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "a picture",
    rb"RIFF....WEBP|....ftyp(?:hei|avif|mif)": "a picture",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ": "a compressed archive",
    rb"SQLite format 3": "an SQLite database",
}
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060]")
_MISREAD = re.compile("[a-z][‡ˆ‰‹›ŒŽŸ\ufffd]|[A-Za-z][‡ˆ‰‹›ŒŽŸ¿¾\ufffd][a-z]{2}|[a-z][¿¾][a-z]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")


def decode_text(data: bytes) -> str:
    """Lines end in a plain newline, and accents are composed, so that equal names compare equal."""
    for start, kind in _NOT_TEXT.items():
        if re.match(start, data, re.DOTALL):
            raise Refusal(f"This is {kind}, not a text file. Save the table as CSV.")
    text = _decode(data).rstrip("\x00\x1a")  # DOS programs mark or pad the end of a file
    text = plain_text(re.sub(r"\r{0,2}\n|\r", "\n", text) if "\r" in text else text)
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Refusal(
            f"Line {line}: There is a control character (code {ord(control[0])}), so the file is "
            "damaged or is not text. Save the table as CSV."
        )
    if not text.strip():
        raise Refusal("The file is empty.")
    return text


def plain_text(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _decode(data: bytes) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            raise Refusal(
                f"The {encoding.upper()} text is damaged or cut short at byte {error.start}."
            ) from error
    return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero that goes with every Latin letter and digit.
    even, odd = data[0:400:2], data[1:400:2]
    if 2 * odd.count(0) > len(odd):
        return "utf-16-le"
    return "utf-16-be" if 2 * even.count(0) > len(even) else None


def _decode_line(line: bytes) -> str:
    """Line by line, because a file that two programs have edited may mix the two encodings."""
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        windows, mac = line.decode("windows-1252", errors="replace"), line.decode("mac-roman")
        # Excel for Mac saves “Müller” so that Windows-1252 reads “MŸller”.
        return mac if _MISREAD.search(windows) and not _MISREAD.search(mac) else windows
