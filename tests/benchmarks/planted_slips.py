"""How many slips the check before publishing catches, and how many sound lines it doubts.

    python -m tests.benchmarks.planted_slips [--solve] FILE...

A slip is planted on every line in turn, while the rest of its traveller stays as it was. A bare
score goes into the other column. A contract goes to the other side, and is scored for them.
Every doubt about an untouched line counts as a false alarm, though some are real slips.
"""

import argparse
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from scoring.actions import solver_process
from scoring.bridge.facts import Line
from scoring.bridge.odd_results import LINE_RULES
from scoring.bridge.refusal import Refusal
from scoring.bridge.table_result import TableResult
from scoring.bridge.wrong_side import Traveller
from scoring.formats.reading import read_parts

GAME_SCORE = 400


@dataclass(frozen=True)
class Typed:
    """What the scorer is taken to have put in. The rest of the file is hidden from the check."""

    name: str
    contracts: bool = False
    deals: bool = False
    solved: bool = False
    leads: bool = False

    def result(self, result):
        if not self.contracts:
            return TableResult.of_score(result.score)
        return result if self.leads else replace(result, lead="")


SETTINGS = [
    Typed("Scores only"),
    Typed("Scores, deals", deals=True),
    Typed("Scores, solved deals", deals=True, solved=True),
    Typed("Contracts", contracts=True),
    Typed("Contracts, leads", contracts=True, leads=True),
    Typed("Contracts, deals", contracts=True, deals=True),
    Typed("Contracts, solved deals", contracts=True, deals=True, solved=True),
    Typed("Contracts, leads, solved deals", contracts=True, deals=True, solved=True, leads=True),
]


def distinct_sessions(paths):
    """One session may come in several formats, or under other names. The first is kept."""
    seen = []
    for path in paths:
        try:
            readings = read_parts(path.read_bytes(), str(path))
        except (Refusal, OSError) as fault:
            print(f"Left out: {fault}", file=sys.stderr)
            continue
        for facts in (reading.facts for reading in readings if reading.facts.lines):
            scores = Counter((line.board, line.result.score) for line in facts.lines)
            if any((scores & other).total() > 0.8 * scores.total() for other in seen):
                print(f"Left out: {path} repeats a session.", file=sys.stderr)
            else:
                seen.append(scores)
                yield facts


def with_deals_solved(facts):
    unsolved = [deal for deal in facts.deals if not deal.tricks]
    if not unsolved:
        return facts
    hands = "".join(f"{deal}\n" for deal in unsolved)
    command = [sys.executable, "-P", solver_process.__file__]
    _ready, *tables = subprocess.check_output(command, input=hands, text=True).split()
    solved = {
        deal: replace(deal, tricks=tuple(int(digit, 16) for digit in table))
        for deal, table in zip(unsolved, tables, strict=True)
    }
    return replace(facts, deals=tuple(solved.get(deal, deal) for deal in facts.deals))


def trials(facts, typed):
    """Each line's result, the same with a slip, the other results, the board and its deal."""
    deals = {deal.board: deal for deal in facts.deals if typed.deals}
    for _, number, lines in facts.comparisons():
        board, deal = facts.board_by_number[number], deals.get(number)
        if typed.deals and not deal:
            continue
        if deal and not typed.solved:
            deal = replace(deal, tricks=None)
        lines = [ln for ln in lines if ln.result.score and not ln.ruling and not ln.foul_group]
        results = [typed.result(line.result) for line in lines]
        for place, result in enumerate(results):
            if not typed.contracts:
                slip = TableResult.of_score(-result.score)
            elif result.contract_score(board.vulnerability):
                left = result.declarer.left
                declarer = left if place % 2 else left.left.left
                slip = TableResult.of_contract(
                    result.contract, declarer, result.tricks, board.vulnerability, result.lead
                )
            else:
                continue
            yield result, slip, results[:place] + results[place + 1 :], board, deal


def by_counting(result, others, board, deal):
    line, *rest = (Line(board.number, None, None, each) for each in (result, *others))
    return any(rule(line, rest, board) for rule in LINE_RULES.values())


def by_weighing(result, others, board, deal):
    traveller = Traveller([result, *others], board.vulnerability, deal)
    return bool(result.doubt(board.vulnerability) or traveller.doubt(result))


def measure(sessions, typed, doubts):
    tally = Counter()
    for facts in sessions:
        for result, slip, *context in trials(facts, typed):
            caught, small = doubts(slip, *context), abs(slip.score) < GAME_SCORE
            tally.update(lines=1, caught=caught, small=small, small_caught=caught and small)
            tally.update(false_alarms=doubts(result, *context))
    return tally


def table(sessions, settings):
    yield "| Typed | Lines | Slips caught | Of those under 400 | False alarms |"
    yield "|---|---|---|---|---|"
    for typed in settings:
        new, old = (measure(sessions, typed, rule) for rule in (by_weighing, by_counting))
        if new["lines"]:
            shares = [
                "{:.0%} ({:.0%})".format(*(each[part] / (each[whole] or 1) for each in (new, old)))
                for part, whole in (("caught", "lines"), ("small_caught", "small"))
            ]
            alarms = f"{new['false_alarms']} ({old['false_alarms']})"
            yield f"| {typed.name} | {new['lines']:,} | {' | '.join(shares)} | {alarms} |"


def main(arguments=None):
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks.planted_slips",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="a results file")
    parser.add_argument("--solve", action="store_true", help="add the rows of solved deals (slow)")
    asked = parser.parse_args(arguments)
    sessions = list(distinct_sessions(asked.files))
    if not sessions:
        parser.error("none of those files has results")
    print(f"Sessions: {len(sessions)}. In brackets, the counting rules of 1.0.0.\n")
    if asked.solve:
        sessions = list(map(with_deals_solved, sessions))
    for row in table(sessions, [typed for typed in SETTINGS if asked.solve or not typed.solved]):
        print(row, flush=True)


if __name__ == "__main__":
    main()
