"""The rules as our own files state them: a JSON object, or `method=butler winners=2` in a cell."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import PRESETS, Rules
from scoring.formats.choices import Choices


def rules_text(rules: Rules) -> str:
    return " ".join(f"{name}={value}".lower() for name, value in rules.as_dict().items())


def parse_rules(text: str) -> Rules:
    settings = [part.partition("=") for part in re.split(r"[\s,;]+", text.strip(" ,;").lower())]
    known = {"preset", *Rules().as_dict()}
    for name, _, _ in settings:
        if name not in known:
            raise Refusal(f"“{name}” is not a rule. Write them like method=butler winners=2.")
    return rules_from({name: value for name, _, value in settings})


def rules_from(stated: Mapping[str, object]) -> Rules:
    """Whatever is not stated follows the preset, or else the standard rules."""
    preset = str(stated.get("preset") or "standard")
    if preset not in PRESETS:
        raise Refusal(f"“{preset}” is not a preset. Use one of {', '.join(PRESETS)}.")
    values = PRESETS[preset].as_dict()
    for name in [name for name in values if name in stated]:
        kind: Any = type(getattr(Rules(), name))
        options = [False, True] if kind is bool else [1, 2] if kind is int else list(kind)
        allowed = {str(option).lower(): option for option in options}
        given = str(stated[name]).lower()
        if given not in allowed:
            raise Refusal(f"The rule {name} cannot be “{given}”. Use one of {', '.join(allowed)}.")
        values[name] = allowed[given]
    return Rules.from_dict(values)


def overridden(stated: Rules, choices: Choices) -> Rules:
    return replace(choices, base=stated).rules(stated.winners)
