"""From a file's bytes to its text, however it was saved."""

import codecs
import re
import unicodedata

from scoring.bridge.refusal import Refusal

# UTF-32's little-endian mark begins with UTF-16's, so it has to be tried first.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive",
    b"\xd0\xcf\x11\xe0": "an Excel or Word document",
    b"%PDF": "a PDF",
}
_INVISIBLE = re.compile("[\ufeff\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")


def decode_text(data: bytes) -> str:
    """Lines end in a plain newline, and accents are composed, so that equal names compare equal."""
    for start, kind in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(f"This is {kind}, not a text file. Save the table as CSV.")
    text = _decode(data).rstrip("\x00\x1a")  # DOS programs mark or pad the end of a file
    text = _INVISIBLE.sub("", re.sub(r"\r{0,2}\n|\r", "\n", text))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise Refusal(
            f"Line {line}: There is a control character (code {ord(control[0])}), so the file is "
            "damaged or is not text. Save the table as CSV."
        )
    if not text.strip():
        raise Refusal("The file is empty.")
    return unicodedata.normalize("NFC", text)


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
        return line.decode("windows-1252", errors="replace")
