from itertools import product

import pytest

from scoring.bridge.contracts import ALL_CONTRACTS, Contract
from scoring.bridge.points import declarer_score, ns_score, possible_scores
from scoring.bridge.seats import Seat, Vulnerability, dealer_of, vulnerability_of
from scoring.bridge.table_result import Status, TableResult


def test_dealer_and_vulnerability_follow_law_2_and_repeat_after_16_boards():
    law_2 = {
        "None": [1, 8, 11, 14],
        "NS": [2, 5, 12, 15],
        "EW": [3, 6, 9, 16],
        "Both": [4, 7, 10, 13],
    }
    for vulnerability, boards in law_2.items():
        for board in boards:
            assert vulnerability_of(board) == vulnerability_of(board + 16) == vulnerability
    assert "".join(map(dealer_of, range(1, 33))) == "NESW" * 8


@pytest.mark.parametrize(
    ("contract", "extra", "vulnerable", "score"),
    [
        ("1S", 0, False, 80),
        ("3C", 2, False, 150),
        ("3NT", 1, False, 430),
        ("2Hx", 0, False, 470),
        ("1Cxx", 0, False, 230),
        ("7C", 0, False, 1440),
        ("4Sx", -3, False, -500),
        ("4Sx", -4, False, -800),
        ("4S", 0, True, 620),
        ("3Dx", -1, True, -200),
        ("6H", 0, True, 1430),
        ("7NTxx", 0, True, 2980),
        ("1NTxx", 6, True, 3160),
        ("7NTxx", -13, True, -7600),
    ],
)
def test_law_77(contract, extra, vulnerable, score):
    bid = Contract.parse(contract)
    assert declarer_score(bid, bid.target + extra, vulnerable) == score


def test_endplay_agrees_on_every_contract():
    oracle = pytest.importorskip("endplay.types")
    cases = list(product(ALL_CONTRACTS, range(14), (False, True)))
    assert len(cases) == 2940
    for contract, tricks, vulnerable in cases:
        theirs = oracle.Contract(
            level=contract.level,
            denom=oracle.Denom.find(contract.strain.value),
            declarer=oracle.Player.north,
            penalty=oracle.Penalty(2**contract.doubles),
            result=tricks - contract.target,
        ).score(oracle.Vul.both if vulnerable else oracle.Vul.none)
        assert declarer_score(contract, tricks, vulnerable) == theirs, (contract, tricks)


def test_a_score_is_signed_for_north_south_and_uses_declarers_vulnerability():
    game = Contract.parse("4S")
    assert ns_score(game, Seat.SOUTH, 10, Vulnerability.NS) == 620
    assert ns_score(game, Seat.EAST, 10, Vulnerability.NS) == -420
    assert ns_score(game, Seat.WEST, 9, Vulnerability.EW) == 100


def test_possible_scores_depend_on_vulnerability():
    assert -50 in possible_scores(Vulnerability.NONE)
    assert -50 not in possible_scores(Vulnerability.NS)


def test_a_score_that_disagrees_with_its_contract_is_doubted():
    result = TableResult(Status.PLAYED, 140, Contract.parse("2S"), Seat.NORTH, 8)
    assert result.doubt(Vulnerability.NONE) == "2S= by N makes NS 110, not NS 140"
