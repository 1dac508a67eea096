from fractions import Fraction

import pytest

from scoring.bridge.analysis.boards import Gap, Partner, PlayedBoard, kinds_of
from scoring.bridge.analysis.solved import SolvedDeal
from scoring.bridge.analysis.split import Split
from scoring.bridge.contracts import Contract
from scoring.bridge.deal import Deal
from scoring.bridge.rules import Rules
from scoring.bridge.seats import Seat, Side, Vulnerability
from scoring.bridge.table_result import PASSED_OUT, TableResult
from scoring.demo.deals import demo_deals, demo_leads

SUITS = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
# Made-up figures: everybody makes 9 tricks, or 11 after the lead of a two.
SOLVED = SolvedDeal(Deal.parse(1, SUITS, (9,) * 20), ("9" * 12 + "b") * 20)


def result(contract, by, tricks, lead=""):
    bid = Contract.parse(contract)
    return TableResult.of_contract(bid, Seat(by), tricks, Vulnerability.NONE, lead)


def board(table, points=5, top=10, **more):
    return PlayedBoard(1, Side.NS, table, Fraction(points), top, **more)


def split(*boards):
    return Split(boards, Rules().scoring)


@pytest.mark.parametrize(
    ("contract", "kinds"),
    [
        ("2NT", ["Part-scores", "No trumps"]),
        ("3NT", ["Games", "No trumps"]),
        ("3Sx", ["Part-scores", "Suit contracts", "Doubled"]),
        ("4H", ["Games", "Suit contracts"]),
        ("4D", ["Part-scores", "Suit contracts"]),
        ("5Cxx", ["Games", "Suit contracts", "Doubled"]),
        ("6C", ["Slams", "Suit contracts"]),
    ],
)
def test_kinds_of_contract(contract, kinds):
    assert kinds_of(Contract.parse(contract)) == kinds


def test_roles_kinds_partners_and_what_is_left_out():
    ann, bob = Partner("Ann"), Partner("Bob")
    found = split(
        board(result("4S", "N", 10), 10, partner=bob),
        board(result("2S", "S", 7), 3, partner=bob),
        board(result("3NT", "E", 8), 8, partner=ann),
        board(result("3NT", "N", 9), is_adjusted=True),
        board(PASSED_OUT),
        board(TableResult.of_score(420)),
        board(result("3NT", "N", 9), 0, 0),
    )
    assert (found.declaring.figure, found.declaring.successes) == (65, 1)
    assert (found.defending.figure, found.defending.successes) == (80, 1)
    rows = found.by_kind + found.by_partner
    assert [(row.title, row.declaring.figure, row.defending.figure) for row in rows] == [
        ("Part-scores", 30, None),
        ("Games", 100, 80),
        ("Suit contracts", 65, None),
        ("No trumps", None, 80),
        ("Bob", 65, None),
        ("Ann", None, 80),
    ]
    gaps = Gap.ADJUSTED, Gap.PASSED_OUT, Gap.NO_CONTRACT, Gap.ALONE
    assert found.left_out == [(gap, 1) for gap in gaps]
    assert found.by_hand == []


def test_tricks_and_leads_against_double_dummy_and_the_same_cards():
    others = [result("3NT", "E", 9, "D2"), result("3NT", "W", 8, "SA"), result("1S", "N", 13)]
    found = split(
        board(result("4S", "N", 10), solved=SOLVED, elsewhere=others),
        board(result("3NT", "E", 11, "D2"), 1, solved=SOLVED, elsewhere=others),
        board(result("3NT", "W", 8, "SK"), 9, solved=SOLVED),
        board(result("3NT", "W", 9, "D5"), solved=SOLVED),
        board(result("3NT", "W", 9, "S5"), solved=SolvedDeal(Deal.parse(1, SUITS))),
        board(result("3NT", "W", 9, "S5")),
        board(result("3NT", "W", 9)),
    )
    assert (found.declaring.tricks, found.declaring.tricks_elsewhere) == ((1, 1), (4, 1))
    defending = found.defending
    assert defending.tricks == (Fraction(-2 + 1 + 0, 3), 3)
    assert defending.tricks_elsewhere == (Fraction(1, 2), 1)
    assert (defending.costly.figure, defending.safe.figure) == (10, 90)
    assert (defending.costly_percent, defending.costly_percent_elsewhere) == ((50, 2), (50, 1))
    assert found.left_out_of_tricks == [(Gap.NO_DEAL, 2), (Gap.UNSOLVED, 1)]
    gaps = Gap.NO_DEAL, Gap.UNSOLVED, Gap.NO_LEAD, Gap.STRAY_LEAD
    assert found.left_out_of_leads == [(gap, 1) for gap in gaps]


def test_a_known_seat_says_who_declared_and_who_led():
    played = {"N": 10, "S": 8, "W": 3, "E": 1}  # North leads against West
    found = split(*(board(result("1S", by, 7), n, seat=Seat.NORTH) for by, n in played.items()))
    assert [(row.title, row.declaring.figure, row.defending.figure) for row in found.by_hand] == [
        ("This player", 100, 30),
        ("Partner", 80, 10),
    ]


@pytest.mark.parametrize(
    ("each", "extra", "stronger"),
    # Scores 20% either side of their means: two standard errors are 8.1% on 50 boards each.
    [(25, 9, "declaring"), (25, -9, "defending"), (25, 8, ""), (24, 30, "")],
)
def test_a_conclusion_needs_enough_boards_and_a_clear_gap(each, extra, stronger):
    declared = [board(result("1S", "N", 7), points + extra, 100) for points in (30, 70)]
    defended = [board(result("1S", "E", 7), points, 100) for points in (30, 70)]
    assert split(*(declared + defended) * each).stronger_role == stronger


def test_the_demos_best_leads_give_its_makeable_contracts():
    for deal, leads in zip(demo_deals(), demo_leads().values(), strict=True):
        assert tuple(int(min(leads[at : at + 13]), 16) for at in range(0, 260, 13)) == deal.tricks
