"""The rules as our own files state them: a JSON object, or `method=butler winners=2` in a cell."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import (
    EVENT_RULES,
    PRESET_RULES,
    PRESETS,
    Rules,
    rules_before_they_were_choices,
)
from scoring.formats.choices import Choices

# A file that states these is an export, and any rule that it lacks is newer than it is.
_ALWAYS_EXPORTED = {*PRESET_RULES, "method", "winners", "masterpoints"}
_AMOUNTS = {"datum_drops": "a whole number", "abf_weight": "a number, like 1.5"}
_AMOUNTS |= {name: "a whole number" for name in EVENT_RULES if type(getattr(Rules(), name)) is int}


def rules_text(rules: Rules) -> str:
    return " ".join(f"{name}={value}".lower() for name, value in rules.as_dict().items())


def parse_rules(text: str) -> Rules:
    # The commas of a victory-point table part no rules.
    parts = re.split(r"(?:[\s;]|,(?![0-9]))+", text.strip(" ,;").lower())
    settings = [part.partition("=") for part in parts]
    known = {"preset", *Rules().as_dict(), *EVENT_RULES}
    for name, _, _ in settings:
        if name not in known:
            raise Refusal(f"“{name}” is not a rule. Write them like method=butler winners=2.")
    return rules_from({name: value for name, _, value in settings})


def rules_from(stated: Mapping[str, object]) -> Rules:
    """Whatever is not stated follows the preset, or else the standard rules."""
    preset = str(stated.get("preset") or "standard")
    if preset not in PRESETS:
        raise Refusal(f"“{preset}” is not a preset. Use one of {', '.join(PRESETS)}.")
    values = PRESETS[preset].as_dict() | {name: getattr(Rules(), name) for name in EVENT_RULES}
    for name in [name for name in values if name in stated]:
        values[name] = _value(name, str(stated[name]).lower())
    if stated.keys() >= _ALWAYS_EXPORTED:
        earlier = rules_before_they_were_choices(values)
        values |= {name: value for name, value in earlier.items() if name not in stated}
    return Rules.from_dict(values)


def _value(name: str, given: str) -> object:
    kind: Any = type(getattr(Rules(), name))
    if kind is str:
        return given
    if name in _AMOUNTS:
        if not re.fullmatch(r"[0-9]{1,4}" + r"(\.[0-9]{1,4})?" * (kind is float), given):
            raise Refusal(f"The rule {name} cannot be “{given}”. Give {_AMOUNTS[name]}.")
        return kind(given)
    options = [False, True] if kind is bool else [1, 2] if kind is int else list(kind)
    allowed = {str(option).lower(): option for option in options}
    if given not in allowed:
        raise Refusal(f"The rule {name} cannot be “{given}”. Use one of {', '.join(allowed)}.")
    return allowed[given]


def overridden(stated: Rules, choices: Choices) -> Rules:
    return replace(choices, base=stated).rules(stated.winners)
