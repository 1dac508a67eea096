"""The one way in for a results file, whatever its format."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from scoring.bridge.facts import SessionFacts
from scoring.bridge.movements.movement import Movement
from scoring.bridge.refusal import Refusal
from scoring.formats import bws, pbn, usebio
from scoring.formats.archive import is_zip
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents
from scoring.formats.members import looks_like_members
from scoring.formats.own_json.reader import is_json, read_json
from scoring.formats.proof import Proof, prove
from scoring.formats.table.files import read_text_table, read_workbook_table
from scoring.formats.text import MAX_FILE_BYTES

__all__ = [
    "MAX_FILE_BYTES",
    "Choices",
    "Reading",
    "is_members_list",
    "read_session",
    "read_session_file",
]

NO_CHOICES = Choices()


@dataclass(frozen=True)
class Format:
    name: str
    recognises: Callable[[bytes], bool]
    read: Callable[[bytes, Choices], Contents]


# The first that recognises a file reads it.
FORMATS = [
    Format("USEBIO", usebio.recognises, usebio.read),
    Format("Bridgemate database", bws.recognises, bws.read),
    Format("JSON", is_json, read_json),
    Format("Excel workbook", is_zip, read_workbook_table),
    Format("PBN", pbn.recognises, pbn.read),
    Format("Traveller table", lambda _: True, read_text_table),
]


@dataclass(frozen=True)
class Reading:
    facts: SessionFacts
    warnings: tuple[str, ...]
    format_name: str = ""
    proof: Proof | None = None  # if the file has published figures
    movements: Mapping[str, Movement] = field(default_factory=dict)
    identity: str = ""

    @property
    def is_hand_record(self) -> bool:
        return bool(self.facts.deals) and not self.facts.lines


def is_members_list(data: bytes) -> bool:
    """Only a table can be one: XML and JSON have words like “player” in them too."""
    kind = next(kind for kind in FORMATS if kind.recognises(data))
    return kind.read in (read_workbook_table, read_text_table) and looks_like_members(data)


def read_session(data: bytes, name: str, choices: Choices = NO_CHOICES) -> Reading:
    """`name` is only for messages: the content says what kind of file it is."""
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Refusal("The file is over the limit of 20 MB.")
        kind = next(kind for kind in FORMATS if kind.recognises(data))
        contents = kind.read(data, choices)
        contents.facts.check()
        facts, proof = contents.facts, None
        if contents.published:
            search = not (choices.names_rules or contents.states_its_rules)
            proof = prove(facts, contents.published, search=search)
            facts = replace(facts, rules=proof.rules)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal}") from refusal
    warnings = (*contents.warnings, *facts.warnings())
    return Reading(facts, warnings, kind.name, proof, contents.movements, contents.identity)


def read_session_file(path: Path, choices: Choices = NO_CHOICES) -> Reading:
    with path.open("rb") as file:
        return read_session(file.read(MAX_FILE_BYTES + 1), str(path), choices)
