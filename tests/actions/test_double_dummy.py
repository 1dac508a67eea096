import sys
import threading
from collections import deque
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import pytest
from django.db import connection

from scoring.actions import double_dummy
from scoring.actions.double_dummy import SolverFailed, solve_in_background, solve_waiting, solver
from scoring.actions.hand_records import attach_deals
from scoring.bridge.deal import Deal
from scoring.demo.deals import demo_deals
from scoring.formats.reading import read_session_file
from scoring.models import Change

CORPUS = Path(__file__).parents[3] / "shared/corpus/pbn/deals-bridgecomposer.pbn"
UNSOLVED = [replace(deal, tricks=None) for deal in demo_deals()[:3]]


def solve_with(monkeypatch, solve):
    monkeypatch.setattr(double_dummy, "solver", lambda: nullcontext(solve))


def tables(session):
    return list(session.hand_records.values_list("tricks", flat=True))


def test_the_real_solver_fills_the_table_and_moves_the_revision(seven_tables):
    pytest.importorskip("endplay")
    # Each hand is one whole suit: its side takes every trick with that as trumps, or else none.
    suits = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    attach_deals(seven_tables, None, [Deal.parse(1, suits)])
    revision = seven_tables.revision
    solve_waiting()
    seven_tables.refresh_from_db()
    assert tables(seven_tables) == ["0d0d0" "d0d00" * 2]  # fmt: skip
    assert seven_tables.revision == revision + 1


@pytest.mark.skipif(not CORPUS.exists(), reason="needs the corpus")
def test_our_tables_equal_another_programs():
    pytest.importorskip("endplay")
    with solver() as solve:
        for deal in read_session_file(CORPUS).facts.deals[:2]:
            assert tuple(int(digit, 16) for digit in solve(str(deal))) == deal.tricks


def test_it_resumes_holds_no_lock_and_writes_one_line_of_history(
    transactional_db, howell, monkeypatch
):
    attach_deals(howell, None, UNSOLVED)
    changes, asked = Change.objects.count(), []

    def solve(hands):
        assert not connection.in_atomic_block
        asked.append(hands)
        if len(asked) == 2:
            raise SolverFailed
        return "7" * 20

    solve_with(monkeypatch, solve)
    with pytest.raises(SolverFailed):
        solve_waiting()
    assert tables(howell) == ["7" * 20, "", ""]
    solve_waiting()
    assert (tables(howell), len(asked)) == (["7" * 20] * 3, 4)
    assert Change.objects.count() == changes + 1


def test_a_deal_replaced_meanwhile_does_not_get_the_old_table(howell, monkeypatch):
    attach_deals(howell, None, UNSOLVED[:1])

    def solve(hands):
        attach_deals(howell, None, [replace(UNSOLVED[1], board=1)])
        return ("1" if hands == str(UNSOLVED[0]) else "2") * 20

    solve_with(monkeypatch, solve)
    solve_waiting()
    assert tables(howell) == ["2" * 20]


def test_the_session_asked_for_goes_first(seven_tables, howell, monkeypatch):
    attach_deals(seven_tables, None, UNSOLVED[:1])
    attach_deals(howell, None, UNSOLVED[1:2])
    digits = iter("12")
    solve_with(monkeypatch, lambda hands: next(digits) * 20)
    solve_waiting(deque([howell.pk]))
    assert (tables(howell), tables(seven_tables)) == (["1" * 20], ["2" * 20])


def test_a_process_that_dies_is_an_error(monkeypatch):
    monkeypatch.setattr(double_dummy, "_PROGRAM", [sys.executable, "-c", "pass"])
    with pytest.raises(SolverFailed), solver():
        pass


def test_only_a_server_starts_it(transactional_db, howell):
    attach_deals(howell, None, UNSOLVED)
    solve_in_background(howell)
    assert "double dummy" not in [thread.name for thread in threading.enumerate()]
