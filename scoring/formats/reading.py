"""The one way in for a results file, whatever its format."""

from dataclasses import dataclass
from pathlib import Path

from scoring.bridge.facts import SessionFacts
from scoring.bridge.refusal import Refusal
from scoring.formats.choices import Choices
from scoring.formats.grid import split_rows
from scoring.formats.headings import find_delimiter
from scoring.formats.text import decode_text
from scoring.formats.traveller_table import read_traveller_table

__all__ = ["MAX_FILE_BYTES", "Choices", "Reading", "read_session", "read_session_file"]

MAX_FILE_BYTES = 20 * 1024 * 1024
NO_CHOICES = Choices()


@dataclass(frozen=True, slots=True)
class Reading:
    facts: SessionFacts
    warnings: tuple[str, ...]


def read_session(data: bytes, name: str, choices: Choices = NO_CHOICES) -> Reading:
    """`name` is only for messages: the content says what kind of file it is."""
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Refusal("The file is over the limit of 20 MB.")
        text = decode_text(data)
        facts, warnings = read_traveller_table(split_rows(text, find_delimiter(text)), choices)
        facts.check()
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal
    return Reading(facts, (*warnings, *facts.warnings()))


def read_session_file(path: Path, choices: Choices = NO_CHOICES) -> Reading:
    with path.open("rb") as file:
        return read_session(file.read(MAX_FILE_BYTES + 1), str(path), choices)
