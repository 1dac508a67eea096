"""Our engine beside another, with no server and no database."""

import json
import shutil
import subprocess
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

from scoring.bridge import board_scoring, matchpoints
from scoring.bridge.engine import score_session
from scoring.bridge.table_result import TableResult
from tests.benchmarks.ratios import Ratio, side_by_side
from tests.benchmarks.stock import CLUB_NIGHT, CONGRESS, facts_of

_SCRIPT = Path(__file__).with_name("bridge_scorer.js")


def _without_averages(facts):
    """bridge-scorer has no adjusted scores."""
    played = {"ruling": None, "result": TableResult.of_score(110)}
    lines = (line._replace(**played) if line.ruling else line for line in facts.lines)
    return replace(facts, lines=tuple(lines))


def _our_seconds(facts):
    board_scoring._score_board.cache_clear()
    matchpoints.factored.cache_clear()
    unread = replace(facts)  # a copy has none of the cached properties
    start = perf_counter()
    score_session(unread)
    return perf_counter() - start


def _ask(node, facts):
    boards = [
        [
            {"ns": facts.label(line.ns), "ew": facts.label(line.ew), "score": line.result.score}
            | {"contract": {"declaror": "N"}}  # our scores are signed for North-South
            for line in lines
        ]
        for lines in facts.counted_by_board.values()
    ]
    print(json.dumps(boards), file=node.stdin, flush=True)
    return json.loads(node.stdout.readline())


def _their_seconds(node, facts):
    return _ask(node, facts)["seconds"]


def engine():
    """The engine with its caches empty, beside the npm package bridge-scorer"""
    command = ["node", _SCRIPT]
    if (
        not shutil.which("node")
        or subprocess.run(command, input=b"", capture_output=True).returncode
    ):
        print("Engine: skipped. Install bridge-scorer with npm, and set NODE_PATH to find it.")
        return
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:
        for size, limit in ((CLUB_NIGHT, 8), (CONGRESS, 5)):
            facts = _without_averages(facts_of(size))
            totals = {facts.label(each.pair): each.total for each in score_session(facts).standings}
            assert totals == _ask(node, facts)["totals"], "The two engines disagree."
            sides = partial(_our_seconds, facts), partial(_their_seconds, node, facts)
            yield Ratio(f"Engine / bridge-scorer, {size}", *side_by_side(*sides, 20, 10), limit)
