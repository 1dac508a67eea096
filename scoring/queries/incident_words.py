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


def incident_words(record: Mapping[str, Any], name: Callable[[str], str], section: str) -> str:
    """`name` gives the pair or board in one of its columns. `section` is empty when it is alone."""
    round_, planned = record["round"], record["planned_board"]
    outcome = f" ({_MISSED[Missed(record['missed'])]})" if record["missed"] else ""
    where = f" in section {section}" if section else ""
    match IncidentKind(record["kind"]):
        case IncidentKind.LATE:
            return f"Pair {name('pair_id')} arrived for round {round_}{outcome}"
        case IncidentKind.JOINED:
            return f"Pair {name('pair_id')} took the empty seat from round {round_}"
        case IncidentKind.EXTRA:
            return f"Pair {name('pair_id')} was added to the movement from round {round_}"
        case IncidentKind.LEFT if record["back_in"]:
            away = f"was away from round {round_} and back for round {record['back_in']}"
            return f"Pair {name('pair_id')} {away}{outcome}"
        case IncidentKind.LEFT:
            return f"Pair {name('pair_id')} went home before round {round_}{outcome}"
        case IncidentKind.CANCELLED:
            results = "are cancelled too" if record["void_results"] else "stand"
            return f"Play{where} was cancelled from round {round_} (results played {results})"
        case IncidentKind.RENUMBERED:
            return f"The movement’s board {planned}{where} was renumbered {name('board_id')}"
        case IncidentKind.REMOVED:
            return f"The movement’s board {planned}{where} was removed"
        case IncidentKind.WRONG_BOARD:
            pairs = f"Pairs {name('pair_id')} and {name('opponents_id')}"
            when = f" in round {round_}" if round_ else ""
            return f"{pairs} played board {name('board_id')} by mistake{when}"
