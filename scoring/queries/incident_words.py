"""What happened on the night, in plain words."""

from collections.abc import Callable, Mapping
from typing import Any

from scoring.bridge.night import Missed
from scoring.models.incident import IncidentKind

_MISSED = {
    Missed.SIT_OUT: "sit-outs for their opponents",
    Missed.PLUS: "average-plus for their opponents",
    Missed.PLUS_AND_MINUS: "average-plus for their opponents, average-minus for them",
}


def incident_words(
    record: Mapping[str, Any], name: Callable[[str], str], section: str, noun: str = "pair"
) -> str:
    """`name` gives the label for one of its columns. `section` is empty when it is alone."""
    who = f"{noun.capitalize()} {name('entrant_id' if record.get('entrant_id') else 'pair_id')}"
    round_, planned = record["round"], record["planned_board"]
    outcome = f" ({_MISSED[Missed(record['missed'])]})" if record["missed"] else ""
    if noun == "team" and record["missed"] == Missed.SIT_OUT:
        outcome = " (no score for the boards missed)"
    where = f" in section {section}" if section else ""
    match IncidentKind(record["kind"]):
        case IncidentKind.LATE:
            return f"{who} arrived for round {round_}{outcome}"
        case IncidentKind.JOINED:
            return f"{who} took the empty seat from round {round_}"
        case IncidentKind.EXTRA:
            return f"{who} was added to the movement from round {round_}"
        case IncidentKind.LEFT if record["back_in"]:
            away = f"was away from round {round_} and back for round {record['back_in']}"
            return f"{who} {away}{outcome}"
        case IncidentKind.LEFT:
            return f"{who} went home before round {round_}{outcome}"
        case IncidentKind.CANCELLED:
            results = "are cancelled too" if record["void_results"] else "stand"
            return f"Play{where} was cancelled from round {round_} (results played {results})"
        case IncidentKind.RENUMBERED:
            return f"The movement’s board {planned}{where} was renumbered {name('board_id')}"
        case IncidentKind.REMOVED:
            return f"The movement’s board {planned}{where} was removed"
        case IncidentKind.WRONG_BOARD:
            pairs = f"{noun.capitalize()}s {name('pair_id')} and {name('opponents_id')}"
            when = f" in round {round_}" if round_ else ""
            return f"{pairs} played board {name('board_id')} by mistake{when}"
