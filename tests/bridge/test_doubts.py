from dataclasses import replace

import pytest

from scoring.bridge.contracts import Contract
from scoring.bridge.deal import Deal
from scoring.bridge.doubts import Topic, current_key, doubts_about
from scoring.bridge.seats import Seat, Vulnerability
from scoring.bridge.table_result import PENDING, TableResult
from tests.bridge.sessions import SEVEN_TABLES, session, traveller


def doubts(*travellers):
    return [doubt for doubt in doubts_about(session(*travellers)) if doubt.topic != Topic.NAMES]


def subjects(*travellers):
    return [doubt.subject for doubt in doubts(*travellers)]


def played(*contracts):
    """Each like “2H N 8”, with neither side vulnerable."""
    results = [
        TableResult.of_contract(Contract.parse(bid), Seat(by), int(tricks), Vulnerability.NONE)
        for bid, by, tricks in map(str.split, contracts)
    ]
    lines = traveller([0] * len(results))
    return [line._replace(result=result) for line, result in zip(lines, results, strict=True)]


def test_one_420_in_the_other_column_is_doubted():
    (doubt,) = doubts(traveller([-420] * 6 + [420]))
    assert doubt.subject == "Board 1, 7NS v 7EW: NS 420"
    assert doubt.reason == "Wrong column? It is EW 420 at 6 other tables."


def test_two_slips_do_not_vouch_for_each_other():
    assert len(doubts(traveller([-420] * 6 + [420, 450]))) == 2


@pytest.mark.parametrize("scores", [SEVEN_TABLES, [110, -110, 140, -50, 100], [420], [0, 420, 420]])
def test_ordinary_boards_pass(scores):
    assert doubts(traveller(scores)) == []


def test_a_fouled_board_is_compared_within_its_groups():
    assert doubts(traveller([-420] * 6 + [420], groups=[0] * 6 + [1])) == []


def test_a_suit_declared_by_both_sides_doubts_the_rarer_side():
    (doubt,) = doubts(played("2H N 8", "2H S 7", "2H E 7", "1NT N 7"))
    assert doubt.subject == "Board 1, 3NS v 3EW: 2H-1 by E, NS 50"
    assert "North-South played in hearts at 2 other tables" in doubt.reason


# North-South have 28 points and nine spades. East-West have 12 points and nine diamonds.
SPADE_GAME = "N:AKQ32.K32.32.K32 J4.QJT9.AKJ4.T98 T987.A54.Q5.AQJ4 65.876.T9876.765"
TURNED_ROUND = SPADE_GAME.replace("N:", "E:")


def reasons(lines, hands=None, tricks=None):
    deals = (Deal.parse(1, hands, tricks),) if hands else ()
    found = doubts_about(replace(session(lines), deals=deals))
    return [doubt.reason for doubt in found if doubt.topic == Topic.RESULT]


def with_leads(lines, *leads):
    return [
        line._replace(result=replace(line.result, lead=lead))
        for line, lead in zip(lines, leads, strict=True)
    ]


def test_one_down_is_doubted_in_the_column_of_the_games_that_made():
    assert reasons(traveller([420] * 6 + [-50, -50, -50])) == []
    assert reasons(traveller([420] * 6 + [-50, -50, 50])) == [
        "Wrong column? It is EW 50 at 2 other tables."
    ]


@pytest.mark.parametrize("score", [50, 100])
@pytest.mark.parametrize(("sign", "side"), [(1, "North-South"), (-1, "East-West")])
def test_a_lone_defeat_is_doubted_in_the_column_of_the_games(score, sign, side):
    (reason,) = reasons(traveller([sign * 420] * 9 + [sign * score]))
    assert f"{side} scored 400 or more at 9 other tables." in reason


@pytest.mark.parametrize("others", [[-50], [-100], [150], [300], [50, 140, 140, 170]])
def test_games_elsewhere_do_not_accuse_a_likely_score(others):
    assert reasons(traveller([420] * 6 + others)) == []


def test_a_part_score_belongs_with_the_games():
    (reason,) = reasons(traveller([420, 420, 450, -170]))
    assert "NS 170, with North-South making their contract" in reason


def test_no_trumps_made_by_the_side_that_defended_it_elsewhere():
    assert reasons(played("3NT N 9", "3NT S 10", "2NT N 9", "3NT E 9")) == [
        "Wrong declarer? North-South played in no trumps at 3 other tables."
    ]


def test_a_sacrifice_is_not_a_wrong_declarer():
    assert reasons(played("4S N 10", "4S N 10", "4S S 11", "5Dx E 8"), SPADE_GAME) == []


def test_the_deal_says_which_of_two_tables_is_wrong():
    lines = played("4S N 10", "4S E 10")
    assert len(reasons(lines)) == 2
    (reason,) = reasons(lines, SPADE_GAME, tricks=(8, 5, 8, 10, 7, 4, 7, 4, 2, 5) * 2)
    assert "North-South hold 28 points and 9 spades, and can take 10 tricks in spades." in reason


def test_a_wrong_hand_record_puts_no_result_in_doubt():
    assert reasons(played("4S N 10", "4S S 10", "3NT N 9"), TURNED_ROUND) == []


def test_a_lead_from_the_declaring_side_tips_the_balance():
    lines = played("1NT N 7", "1NT N 7", "1NT E 7", "1NT E 7", "1NT E 7")
    assert reasons(with_leads(lines, "D4", "D4", "S3", "S3", "S3")) == []
    found = reasons(with_leads(lines, "D4", "D4", "S3", "S3", "D4"))
    assert any("East-West themselves led ♦4 at 2 other tables." in reason for reason in found)


@pytest.mark.parametrize("rules", ["column", "suit", "score column suit"])
def test_a_key_stored_by_1_0_0_still_fits(rules):
    (doubt,) = doubts(traveller([-420] * 6 + [420]))
    assert current_key(f"Board 1, 7NS v 7EW: NS 420 | {rules} None") == doubt.key


def test_a_score_that_its_contract_does_not_make():
    (line,) = played("2S N 8")
    (doubt,) = doubts([line._replace(result=replace(line.result, score=140))])
    assert doubt.reason == "2S= by N makes NS 110, not NS 140."


def test_a_score_that_no_contract_gives():
    assert "No contract gives NS 425" in doubts(traveller([425]))[0].reason


def test_missing_results_are_grouped():
    def blank(board):
        return [line._replace(result=PENDING) for line in traveller([0] * 7, board)]

    found = doubts(traveller([420] * 5) + blank(1)[5:], *map(blank, range(2, 25)))
    assert [doubt.subject for doubt in found] == [
        "Boards 2–24: no results",
        "Board 1: no result for 6NS v 6EW, 7NS v 7EW",
    ]
    assert "is an award due?" in found[0].reason


def test_a_line_not_played_is_doubted_until_it_has_an_award():
    assert subjects(traveller([110, None])) == ["Board 1: not played by 2NS v 2EW"]
    assert subjects(traveller([110, "A6060"])) == []


def test_a_cancelled_round_is_one_doubt():
    boards = [
        [line._replace(round=line.ns.number) for line in traveller([110, None], board)]
        for board in (1, 2, 3)
    ]
    assert subjects(*boards) == ["Round 2: not played"]


def test_with_no_movement_a_line_left_out_of_a_set_is_missed():
    boards = traveller([110] * 4, 1), traveller([110] * 3, 2), traveller([110] * 4, 3)
    assert subjects(*boards) == ["Board 2: no result for 4NS v 4EW"]


def test_unnamed_pairs_are_one_doubt():
    assert [doubt.topic for doubt in doubts_about(session(traveller(SEVEN_TABLES)))] == [
        Topic.NAMES
    ]


@pytest.mark.parametrize(("strays", "items", "details"), [(5, 5, 0), (6, 1, 6)])
def test_many_stray_leads_are_one_doubt_that_lists_them(strays, items, details):
    one_suit_each = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    leads = ["D2"] * strays + ["H2"] * 7  # East, with the hearts, leads against North
    lines = [
        line._replace(result=replace(line.result, lead=lead))
        for line, lead in zip(played(*["4S N 13"] * len(leads)), leads, strict=True)
    ]
    facts = replace(session(lines), deals=(Deal.parse(1, one_suit_each),))
    found = [doubt for doubt in doubts_about(facts) if doubt.topic == Topic.LEADS]
    assert (len(found), len(found[0].details)) == (items, details)
