"""`clubscore score`: a file in, a ranking out. It needs no database and writes nothing."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from clubscore.commands.rule_flags import add_rule_flags, choices_from, iso_date
from scoring.bridge.close_figures import CLOSE_NOTE, close_scores
from scoring.bridge.engine import score_session
from scoring.bridge.figures import fixed
from scoring.bridge.masterpoints import masterpoint_note, show_masterpoints
from scoring.bridge.ranking import Standing, list_title
from scoring.bridge.refusal import Refusal
from scoring.bridge.results import Results
from scoring.formats.own_json.writer import results_json
from scoring.formats.reading import read_session_file
from scoring.queries.progress import empty_boards_note, missing_note


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="USEBIO, PBN, .bws, JSON, or a traveller table"
    )
    parser.add_argument("--json", action="store_true", help="print every figure, as JSON")
    parser.add_argument(
        "--date", type=iso_date, metavar="YYYY-MM-DD", help="in place of the file's date"
    )
    parser.add_argument(
        "--part", type=int, metavar="N", help="which event of a file that holds several, from 1"
    )
    add_rule_flags(parser)


def run(options: argparse.Namespace) -> int:
    reading = read_session_file(options.file, choices_from(options))
    if reading.is_hand_record:
        raise Refusal(
            f"{options.file}: This is a hand record. It has deals, but no results to score."
        )
    results = score_session(reading.facts)
    for warning in reading.warnings:
        print(f"Warning: {options.file}: {warning}", file=sys.stderr)
    proof = reading.proof
    if options.json:
        figures = results_json(results, reading.warnings)
        if proof:
            figures["proof"] = {
                "matches": not proof.differences,
                "summary": proof.summary,
                "differences": proof.differences,
            }
        # Escaped to ASCII, it is the same JSON on every console.
        print(json.dumps(figures, indent=2))
    else:
        print("\n".join(_ranking(results)))
        if proof:
            print("", proof.summary, *proof.differences, sep="\n")
    return 0


def _ranking(results: Results) -> Iterator[str]:
    facts = results.facts
    date = f"{facts.date.day} {facts.date:%B %Y}" if facts.date else ""
    if heading := ", ".join(filter(None, [facts.title, date])):
        yield heading
    yield facts.rules.words
    if facts.grouping_words:
        yield facts.grouping_words
    if results.totals_are_factored:
        yield "Totals are factored to the fullest card."
    yield from filter(None, [missing_note(facts), empty_boards_note(facts)])
    if note := masterpoint_note(results.standings, facts.rules.masterpoints, facts.rules):
        yield note
    if close := close_scores(results):
        figures = ", ".join(f"{facts.label(pair)} has {figure}" for pair, figure in close.items())
        yield f"{CLOSE_NOTE} More exactly, {figures}."

    cells = {standing.pair: _cells(standing, results) for standing in results.standings}
    headings = {name: name for row in cells.values() for name in row}
    widths = {
        name: max(len(row[name]) for row in (headings, *cells.values()))
        for name in headings
        if any(row[name] for row in cells.values())
    }
    for list_name, standings in results.lists.items():
        yield ""
        if title := list_title(list_name):
            yield title
        for row in (headings, *(cells[standing.pair] for standing in standings)):
            yield "  ".join(
                row[name].ljust(width) if name in ("Place", "Players") else row[name].rjust(width)
                for name, width in widths.items()
            ).rstrip()


def _cells(standing: Standing, results: Results) -> dict[str, str]:
    facts = results.facts
    cells = {
        "Place": standing.place_words,
        "Pair": facts.label(standing.pair),
        "Players": facts.pair_by_key[standing.pair].names,
        "Boards": str(standing.boards),
    }
    won = standing.masterpoints
    award = {"Masterpoints": show_masterpoints(won, facts.rules.masterpoints) if won else ""}
    if not facts.rules.scoring.has_percentages:
        return cells | {facts.rules.scoring.heading: fixed(standing.total)} | award
    percent = standing.percent
    return cells | {
        "Points": fixed(standing.total),
        "Out of": str(results.fullest_card(standing.pair)),
        "Percent": "" if percent is None else f"{facts.rules.show_percent(percent)}%",
        **award,
    }
