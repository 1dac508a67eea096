"""The engine's results, into the database and out again."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django.db import connection

from scoring.bridge import ranking
from scoring.bridge.deal import Deal
from scoring.bridge.facts import Person
from scoring.bridge.results import Results, ScoredLine
from scoring.models.snapshot import POINT_COLUMNS, Snapshot
from scoring.models.standing import Standing
from scoring.models.traveller_row import TravellerRow

_FIGURES = [
    "list_name",
    "boards",
    "points",
    "maximum",
    "penalty",
    "total",
    "percent",
    "place",
    "tied",
    "masterpoints",
]
_STANDING_COLUMNS = ["pair_id", "session_id", "position", *_FIGURES]
_NO_POINTS = (None,) * len(POINT_COLUMNS)

Values = tuple[Any, ...]


def stale_rows(snapshot: Snapshot, results: Results) -> list[Values]:
    """The right points, then the id, of each row that holds anything else."""
    due = {scored.line.id: scored[1:] for scored in results.lines}
    return [
        (*points, row.id)
        for row in snapshot.records["row"].values()
        if (points := due.get(row.id, _NO_POINTS)) != row[-len(POINT_COLUMNS) :]
    ]


def stale_standings(snapshot: Snapshot, results: Results) -> list[Values]:
    session_id, pairs = snapshot.session.id, results.facts.pair_by_key
    found = Standing.objects.filter(session=session_id).values_list(*_STANDING_COLUMNS)
    stored = {standing[0]: standing for standing in found}
    due = (
        (pairs[standing.pair].id, session_id, position, *(getattr(standing, f) for f in _FIGURES))
        for position, standing in enumerate(results.standings)
    )
    return [standing for standing in due if standing != stored.get(standing[0])]


def store_results(snapshot: Snapshot, results: Results) -> bool:
    """Writes only the figures that moved, and says whether any standing did."""
    rows, standings = stale_rows(snapshot, results), stale_standings(snapshot, results)
    points = ", ".join(f"{column} = %s" for column in POINT_COLUMNS)
    _execute_many(f"UPDATE {TravellerRow._meta.db_table} SET {points} WHERE id = %s", rows)
    _execute_many(
        f"INSERT INTO {Standing._meta.db_table} ({', '.join(_STANDING_COLUMNS)}) "
        f"VALUES ({', '.join(['%s'] * len(_STANDING_COLUMNS))}) "
        "ON CONFLICT (pair_id) DO UPDATE SET "
        + ", ".join(f"{column} = excluded.{column}" for column in _STANDING_COLUMNS[2:]),
        standings,
    )
    return bool(standings)


def store_versions(versions: Mapping[int, int]) -> None:
    _execute_many(
        f"UPDATE {TravellerRow._meta.db_table} SET version = %s WHERE id = %s",
        [(version, row_id) for row_id, version in versions.items()],
    )


def _execute_many(sql: str, rows: Sequence[Values]) -> None:
    # Plain SQL, because `bulk_update` spends far longer building its query than running it.
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(
                sql,
                [[str(cell) if type(cell) is Fraction else cell for cell in row] for row in rows],
            )


def stored_results(
    snapshot: Snapshot, people: Mapping[int, Person], deals: tuple[Deal, ...] = ()
) -> Results:
    facts, rows, keys = snapshot.facts(people), snapshot.records["row"], snapshot.pair_keys()
    lines = (
        ScoredLine(line, *rows[line.id or 0][-len(POINT_COLUMNS) :])
        for counted in facts.counted_by_board.values()
        for line in counted
    )
    found = Standing.objects.filter(session=snapshot.session.id).order_by("position")
    standings = (
        ranking.Standing(keys[pair_id], *figures)
        for pair_id, *figures in found.values_list("pair_id", *_FIGURES)
    )
    return Results(replace(facts, deals=deals), tuple(lines), tuple(standings))
