"""What came of an answered query, read from its line's history and not from the answer given."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from scoring.models import Change, ScoreQuery, TravellerRow

_SCORED_COLUMNS = ("ns_id", "ew_id", "foul_group", "stored_ruling", "score")

_Score = tuple[object, ...] | None  # None for a line that does not count


class Verdict(NamedTuple):
    heading: str
    note: str = ""


CORRECTED = Verdict("Corrected.")
STANDS = Verdict("The score stands.")
CHANGED_SINCE = Verdict("Declined at the time.", "The score has changed since the query.")
UNCHANGED = Verdict("The score has not changed.")
TAKEN_BACK = Verdict(UNCHANGED.heading, "A change was made, and then taken back.")
RULED = Verdict(UNCHANGED.heading, "A ruling decides it, whatever the table result.")


def verdicts_on(lines: Sequence[tuple[ScoreQuery, TravellerRow | None]]) -> dict[int, Verdict]:
    """By query. Each comes with its line as that stands, and one that waits has no verdict."""
    answered = [(query, row) for query, row in lines if query.state != ScoreQuery.State.OPEN]
    if not answered:
        return {}
    changes = list(
        Change.objects.filter(
            session__in={query.session_id for query, _ in answered},
            made_at__gte=min(query.asked_at for query, _ in answered),
            before__has_key="row",
        )
        .order_by("revision")
        .only("made_at", "before", "schema")
    )
    return {
        query.pk: _verdict(query, row, _earlier_scores(query, changes)) for query, row in answered
    }


def _earlier_scores(query: ScoreQuery, changes: Sequence[Change]) -> list[_Score]:
    """The line's score when it was queried, and before each later change to it."""
    if not query.row_id:
        return [None]
    since = (change.before["row"] for change in changes if change.made_at >= query.asked_at)
    return [_score(rows[str(query.row_id)]) for rows in since if str(query.row_id) in rows]


def _verdict(query: ScoreQuery, row: TravellerRow | None, earlier: list[_Score]) -> Verdict:
    now = _score({column: getattr(row, column) for column in _SCORED_COLUMNS}) if row else None
    has_changed = bool(earlier) and earlier[0] != now
    if query.state == ScoreQuery.State.DECLINED:
        return CHANGED_SINCE if has_changed else STANDS
    if has_changed:
        return CORRECTED
    if any(score != now for score in earlier):
        return TAKEN_BACK
    return RULED if row and row.stored_ruling else UNCHANGED


def _score(row: Mapping[str, Any]) -> _Score:
    figure = row["stored_ruling"] or row["score"]
    return None if figure is None else (row["ns_id"], row["ew_id"], row["foul_group"], figure)
