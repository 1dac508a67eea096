"""Scoring one board again gives what scoring the whole session does, or else declines to."""

import os
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.one_board import rescore_board
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method
from scoring.bridge.rulings import Ruling
from scoring.bridge.table_result import PENDING, TableResult
from tests.formats.random_sessions import RULINGS, random_session

NIGHTS = 5 * int(os.environ.get("ONE_RESULT_NIGHTS", 8))


def retyped(dice, facts, paper):
    """One of the paper's lines typed, cleared, ruled on, turned round or removed."""
    line = dice.choice(paper)
    ways = [
        [line._replace(result=TableResult.of_score(dice.choice([110, -50, 420])), ruling=None)],
        [line._replace(result=PENDING, ruling=None)],
        [line._replace(ruling=Ruling.parse(dice.choice([*RULINGS, "NP / A40", "-50 / A60"])))],
        [line._replace(ns=line.ew, ew=line.ns)],
        [line._replace(ew=dice.choice(facts.pairs).key)],
        [],
    ]
    others = [each for each in facts.lines if each.id != line.id]
    lines = sorted(others + dice.choices(ways, [6, 1, 2, 2, 1, 1])[0], key=lambda each: each.id)
    return line.board, replace(facts, lines=tuple(lines))


def rescored(was, now, board):
    """Given no more than the write path reads."""

    def read(facts):
        lines = (line for line in facts.lines if line.board == board or line.ruling)
        return replace(facts, lines=tuple(lines))

    part = read(was.facts)
    lines = tuple(scored for scored in was.lines if scored.line in part.lines)
    unread = set(now.lines) - set(read(now).lines)
    elsewhere = Counter((line.ns.section, line.board) for line in unread if line.counts)
    return rescore_board(replace(was, facts=part, lines=lines), read(now), board, elsewhere)


@pytest.mark.parametrize("method", Method)
def test_a_night_typed_from_nothing_is_scored_as_a_whole_at_every_step(method):
    shortcuts = 0
    for seed in range(NIGHTS):
        dice, night = Random(f"{method} {seed}"), random_session(seed)
        paper = [line._replace(id=at) for at, line in enumerate(night.lines)]
        rules = replace(night.rules, method=method, winners=1 + seed % 2)
        was = score_session(replace(night, lines=(), rules=rules))
        for _ in range(30):
            board, facts = retyped(dice, was.facts, paper)
            try:
                whole = score_session(facts)
            except Refusal as refusal:
                with pytest.raises(Refusal, match=str(refusal)):
                    rescored(was, facts, board)
                continue
            if part := rescored(was, facts, board):
                kept = {s for s in was.lines if s.line.board != board}
                kept -= {s for s in kept if s.line in part.facts.lines}
                assert kept | set(part.lines) == set(whole.lines), seed
                assert part.standings == whole.standings, seed
                shortcuts += 1
            was = whole
    assert shortcuts > 10 * NIGHTS
