"""Only a pairs session can yet be stored, or written in a format other than our JSON."""

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Event, Rules


def check_storable(rules: Rules) -> None:
    if rules.event is not Event.PAIRS:
        raise Refusal(
            f"This is {rules.event.kind.words}, and only pairs sessions can be stored. "
            "“clubscore score” gives its results from a file."
        )


def check_writable(rules: Rules, format_name: str) -> None:
    if rules.event is not Event.PAIRS:
        raise Refusal(
            f"This is {rules.event.kind.words}, and only pairs sessions can be written as "
            f"{format_name}. JSON holds every kind of event."
        )
