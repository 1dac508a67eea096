"""The supplemental tags that hold what standard PBN cannot. Other programs pass over them."""

import re
import unicodedata
from fractions import Fraction
from itertools import count, takewhile
from urllib.parse import quote, quote_plus, unquote

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Rules
from scoring.formats.pbn.syntax import Game

RULES_TAG = "ClubscoreRules"
TITLE_TAG = "ClubscoreTitle"
HANDICAP_TAG = "ClubscoreHandicaps"  # how they were worked out
STRATA_TAG = "ClubscoreStrata"  # of pairs. Other events have them in the fact table
FOUL_TAG = "ClubscoreFoul"  # why the board was fouled
HANDICAP_COLUMN = "Handicap"
PENALTY_TABLE = "ClubscorePenaltyTable"
FACT_TABLE = "ClubscoreFactTable"
# Beside a ruling, the table's own result moves to columns that begin with this.
BEFORE_RULING = "Actual"


def fact_heading(column: str) -> str:
    return column.title().replace(" ", "")


def in_pieces(name: str, text: str) -> dict[str, str]:
    """A value too long for a line goes on in tags named `name2`, `name3` and so on."""
    pieces = re.findall(r".{1,200}(?=[;+]|$)|.{1,200}", text)
    return {f"{name}{place if place > 1 else ''}": each for place, each in enumerate(pieces, 1)}


def rejoined_tag(game: Game, name: str) -> str:
    more = takewhile(bool, (game[f"{name}{place}"] for place in count(2)))
    return game[name] + "".join(more)


def text_tags(name: str, text: str) -> dict[str, str]:
    """Any text at all, at any length."""
    return in_pieces(name, quote_plus(text))


def read_text_tags(game: Game, name: str) -> str:
    return parse_exact_text(rejoined_tag(game, name).replace("+", " "))


def rules_text(rules: Rules) -> str:
    return ";".join(f"{name}={value}" for name, value in rules.as_dict().items())


def parse_rules(text: str) -> Rules:
    stored: dict[str, str | bool] = {}
    try:
        for item in text.lower().split(";"):
            name, value = item.strip().split("=")
            is_switch = isinstance(getattr(Rules(), name, None), bool)
            stored[name] = {"true": True, "false": False}[value] if is_switch else value
        rules = Rules.from_dict(stored)
        if {rules.winners, rules.points_per_win} <= {1, 2}:
            return rules
    except (KeyError, ValueError):
        pass
    raise Refusal(f"The {RULES_TAG} tag is damaged. Export the session again.")


def parse_penalty_size(text: str) -> Fraction:
    if not re.fullmatch(r"-?[0-9]{1,9}(?:/[1-9][0-9]{0,8}|\.[0-9]{1,9})?", text):
        raise Refusal(f"“{text}” is not the size of a penalty.")
    return Fraction(text)


def plain_text(text: str) -> str:
    """On one line and in printing characters, as a PBN string must be."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def exact_text(text: str) -> str:
    """With whatever a PBN string would lose escaped as in a web address: a newline is `%0A`."""
    composed = unicodedata.is_normalized("NFC", text)
    kept = "".join(
        c if c.isprintable() and c != "%" and (composed or c.isascii()) else quote(c) for c in text
    )
    return re.sub(r"^[ #]| $|^[-?]$", lambda found: f"%{ord(found[0]):02X}", kept)


def parse_exact_text(text: str) -> str:
    return unquote(text).replace("\0", "")  # which no database would store
