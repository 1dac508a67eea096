"""`clubscore draw`: a Swiss so far in, its next round out. It needs no database."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from clubscore.commands.results_file import add_part_flag, read_results, warn
from clubscore.commands.rule_flags import add_rule_flags, choices_from
from scoring.bridge.engine import score_session
from scoring.bridge.facts import EntrantKey, SessionFacts
from scoring.bridge.figures import fixed
from scoring.bridge.refusal import Refusal, naming
from scoring.bridge.rules import Event
from scoring.bridge.swiss.next_round import NextRound, Triangle, basis_words, next_round
from scoring.formats.reading import read_session_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the rounds played so far")
    parser.add_argument("--json", action="store_true", help="print the draw as JSON")
    parser.add_argument(
        "--lagged", action="store_true", help="draw a round behind, on the totals before the last"
    )
    parser.add_argument(
        "--triangle",
        choices=[each.value for each in Triangle],
        help="for an odd number of teams, in place of a bye: over one round, or two",
    )
    add_part_flag(parser)
    add_rule_flags(parser)


def run(options: argparse.Namespace) -> int:
    choices = choices_from(options)
    reading = read_results(options.file, choices, "draw from")
    if reading.facts.rules.event is Event.TEAMS:  # few files mark a Swiss as one
        reading = read_session_file(options.file, replace(choices, event=Event.SWISS_TEAMS))
    facts, kind = reading.facts, reading.facts.rules.event.kind
    with naming(str(options.file)):
        if not kind.is_swiss:
            raise Refusal(
                f"This is {kind.words}, and only a Swiss has a draw. If it is one, say so with "
                "--event swiss-pairs or --event swiss-teams."
            )
        triangle = options.triangle and Triangle(options.triangle)
        coming = next_round(score_session(facts), lagged=options.lagged, triangle=triangle)
    warn(options.file, [*reading.warnings, *coming.warnings])
    if options.json:
        print(json.dumps(_as_json(coming, facts), indent=2))
    else:
        print("\n".join(_as_text(coming, facts)))
    return 0


def _as_json(coming: NextRound, facts: SessionFacts) -> dict[str, Any]:
    draw = coming.draw
    return {
        "round": coming.number,
        "matches": [list(map(facts.label, match)) for match in draw.matches],
        "bye": draw.bye and facts.label(draw.bye),
        **({"triangle": list(map(facts.label, draw.triangle))} if draw.triangle else {}),
    }


def _as_text(coming: NextRound, facts: SessionFacts) -> Iterator[str]:
    id_width = max(len(facts.label(side)) for side in coming.totals)

    def shown(side: EntrantKey) -> str:
        entrant = facts.entrant_by_key[side]
        total = f"({fixed(coming.totals[side])})"
        words = facts.label(side).rjust(id_width), entrant.name or entrant.names, total
        return " ".join(filter(None, words))

    draw = coming.draw
    if facts.title:
        yield facts.title
    yield facts.rules.words
    yield ""
    yield basis_words(coming.number, coming.after)
    width = max((len(shown(high)) for high, _ in draw.matches), default=0)
    for high, low in draw.matches:
        yield f"{shown(high):<{width}}  v  {shown(low)}"
    if draw.bye:
        yield f"Bye: {shown(draw.bye).lstrip()}"
    if draw.triangle:
        yield f"Triangle: {', '.join(shown(side).lstrip() for side in draw.triangle)}"
