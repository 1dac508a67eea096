"""Section, Tables and Settings: each section's letter, and which sections are one field."""

from collections.abc import Callable, Sequence

from scoring.bridge.refusal import Refusal
from scoring.formats.bws.row import Row


def lettering(sections: Sequence[Row]) -> Callable[[Row], str]:
    """Sections with no letters of their own run A to Z, then AA to ZZ, as a Bridgemate's do."""
    letters = {row.number("ID"): row.text("Letter").upper() for row in sections}
    plain = all(name.isascii() and name.isalpha() and len(name) < 4 for name in letters.values())
    if not plain or len(set(letters.values())) < len(letters):
        letters = {}

    def section_of(row: Row) -> str:
        number = row.number("Section")
        if number in letters:
            return letters[number]
        if letters or not 1 <= number <= 78:
            raise Refusal(f"{row.place}: the file has no section {number}.")
        return chr(ord("A") + (number - 1) % 26) * ((number + 25) // 26)

    return section_of
