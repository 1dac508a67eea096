"""A scored session as the JSON that `clubscore score --json` prints and the site serves."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from scoring.bridge.facts import Line, SessionFacts
from scoring.bridge.figures import rounded
from scoring.bridge.ranking import Standing
from scoring.bridge.results import Results, ScoredLine
from scoring.bridge.seats import Side
from scoring.bridge.table_result import Status

PLACES = 4


def results_json(results: Results, warnings: Iterable[str] = ()) -> dict[str, Any]:
    facts = results.facts
    rows: dict[int, list[tuple[Line, ScoredLine | None]]] = defaultdict(list)
    for scored in results.lines:
        rows[scored.line.board].append((scored.line, scored))
    for line in facts.lines:
        if not (line.counts or line.is_blank):
            rows[line.board].append((line, None))
    return {
        "title": facts.title,
        "date": facts.date.isoformat() if facts.date else None,
        "method": facts.rules.method.value,
        "rules": {"preset": facts.rules.preset, **facts.rules.as_dict()},
        "pairs": [_pair(standing, facts) for standing in results.standings],
        "boards": [
            {
                "number": number,
                "dealer": facts.board_by_number[number].dealer.value,
                "vulnerable": facts.board_by_number[number].vulnerability.value,
                "rows": [
                    _row(line, scored, facts)
                    for line, scored in sorted(rows[number], key=lambda row: row[0].ns.order)
                ],
            }
            for number in sorted(rows)
        ],
        "warnings": list(warnings),
    }


def _figure(value: Fraction | None) -> int | float | None:
    if value is None:
        return None
    figure = rounded(value, PLACES)
    return int(figure) if figure.denominator == 1 else float(figure)


def _pair(standing: Standing, facts: SessionFacts) -> dict[str, Any]:
    return {
        "id": facts.label(standing.pair),
        "players": [player.name for player in facts.pair_by_key[standing.pair].players],
        "list": standing.list_name,
        "boards": standing.boards,
        "points": _figure(standing.total if facts.rules.at_imps else standing.points),
        "maximum": standing.maximum,
        "percent": _figure(standing.percent),
        "place": standing.place,
        "tied": standing.tied,
        "masterpoints": 0,
    }


def _row(line: Line, scored: ScoredLine | None, facts: SessionFacts) -> dict[str, Any]:
    result = line.result
    contract = "PASS" if result.status is Status.PASSED_OUT else result.contract
    row = {
        "ns": facts.label(line.ns),
        "ew": facts.label(line.ew),
        "contract": str(contract) if contract else None,
        "by": result.declarer.value if result.declarer else None,
        "lead": result.lead or None,
        "tricks": result.tricks,
        "score": line.ruling.single_score if line.ruling else result.score,
        "ns_points": _figure(scored.points_if_any(Side.NS)) if scored else None,
        "ew_points": _figure(scored.points_if_any(Side.EW)) if scored else None,
    }
    if line.ruling:
        row |= {"ruling": str(line.ruling), "table_score": result.score}
    if line.foul_group:
        row["foul"] = line.foul_group
    return row
