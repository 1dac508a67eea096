"""T is the seven-table board: NS 1-7 score 430, 430, 420, 460, 430, 450, -50 against EW 8-14."""

from fractions import Fraction

import pytest

from scoring.bridge.rules import Method
from scoring.models import Change
from tests.cast import import_text
from tests.desk import decide, points, standing
from tests.pages import pdf_text, table_rows, text_of

WEIGHTED = {
    "kind": "weighted",
    "weight_0": 40,
    "outcome_0": "3NT+1 S",
    "weight_1": 60,
    "outcome_1": "-50",
}


@pytest.fixture
def last_line(seven_tables):
    return seven_tables.url("ruling", seven_tables.rows.get(ns__number=7).pk)


def ns_points(session):
    return [points(session).get(str(pair)) for pair in range(1, 8)]


def test_an_artificial_score_on_t(as_scorer, seven_tables, last_line):
    decide(as_scorer, last_line, kind="artificial", ns_percent=60, ew_percent=40, reason="Late")
    assert ns_points(seven_tables) == [4.8333, 4.8333, 0.1667, 11.8333, 4.8333, 9.5, 7.2]
    assert points(seven_tables)["14"] == 4.8


def test_a_weighted_score_on_t_keeps_the_table_result(as_scorer, client, seven_tables, last_line):
    decide(as_scorer, last_line, **WEIGHTED, reason="Misexplained bid")
    assert ns_points(seven_tables) == [5.6, 5.6, 1.2, 12, 5.6, 10, 2]
    assert seven_tables.rows.get(ns__number=7).score == -50
    page = text_of(client.get(seven_tables.url("traveller", 1)))
    assert "Weighted 40% 430 (3NT+1 by S) + 60% -50 for NS, in place of the table result." in page
    assert "Misexplained bid" in page


def test_the_effect_is_shown_before_anything_is_saved(as_scorer, seven_tables, last_line):
    page = text_of(as_scorer.post(last_line, WEIGHTED | {"reason": "Why"}))
    assert "2was 0" in page
    assert "16.67%was 0.00%" in page
    assert ns_points(seven_tables)[-1] == 0
    assert Change.objects.count() == 1


def test_answers_changed_after_the_preview_get_a_new_preview(as_scorer, last_line):
    seen = as_scorer.post(last_line, WEIGHTED | {"reason": "Why"}).context["seen"]
    changed = WEIGHTED | {"weight_0": 50, "weight_1": 50, "reason": "Why", "save": seen}
    assert as_scorer.post(last_line, changed).status_code == 200
    assert Change.objects.count() == 1


def test_an_assigned_score_can_be_withdrawn(as_scorer, seven_tables, last_line):
    decide(as_scorer, last_line, kind="assigned", result="460", reason="Revoke")
    assert ns_points(seven_tables) == [4, 4, 0, 11, 4, 8, 11]
    assert as_scorer.get(last_line).context["form"]["result"].value() == "460"
    decide(as_scorer, last_line, kind="none", reason="Appeal")
    assert ns_points(seven_tables) == [6, 6, 2, 12, 6, 10, 0]


def test_a_split_score(as_scorer, club):
    scores = [480, 450, 450, 450, 420, 420, -50, -50, -100, 420]
    lines = "".join(f"1,{n},{n + 10},{score}\n" for n, score in enumerate(scores, 1))
    session = import_text(club, f"board,ns,ew,score\n{lines}")
    address = session.url("ruling", session.rows.get(ns__number=10).pk)
    decide(as_scorer, address, kind="split", ns_gets="-50", ew_gets="450", reason="Both at fault")
    assert [points(session)[pair] for pair in ("10", "20", "2", "12")] == [4, 5, 14, 5]


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (WEIGHTED | {"weight_1": 50}, "add up to 90%"),
        (WEIGHTED | {"weight_0": 110, "weight_1": -10}, "more than 0%"),
        (WEIGHTED | {"weight_1": ""}, "Give its chance"),
        (WEIGHTED | {"outcome_1": "620"}, "be scored on board 1"),
        (WEIGHTED | {"reason": ""}, "Give a reason"),
        ({"kind": "artificial", "ns_percent": 160, "ew_percent": 40}, "from 0 to 100"),
        ({"kind": "assigned", "result": "4S"}, "no declarer"),
        ({"kind": "split", "ns_gets": "420", "ew_gets": ""}, "Give a result"),
    ],
)
def test_a_ruling_that_makes_no_sense_changes_nothing(as_scorer, last_line, answers, message):
    assert message in text_of(as_scorer.post(last_line, {"reason": "Why", **answers}))
    assert Change.objects.count() == 1


def test_a_board_fouled_halfway_through(as_scorer, seven_tables):
    later = [row.pk for row in seven_tables.rows.filter(ns__number__gte=5)]
    decide(as_scorer, seven_tables.url("foul", 1), second_group=later, reason="Two cards swapped")
    # Neuberg, (M + 1) x 7/A - 1: M is 3, 3, 0, 6 among four, and 2, 4, 0 among three.
    assert ns_points(seven_tables) == [6, 6, 0.75, 11.25, 6, 10.6667, 1.3333]
    decide(as_scorer, seven_tables.url("foul", 1), reason="It was not")
    assert ns_points(seven_tables) == [6, 6, 2, 12, 6, 10, 0]


def test_a_wrongly_marked_board(as_scorer, seven_tables):
    address = seven_tables.url("markings", 1)
    decide(as_scorer, address, dealer="N", vulnerability="NS", reason="Old board")
    scores = [row.score for row in seven_tables.rows.order_by("ns__number")]
    assert scores == [630, 630, 620, 660, 630, 650, -100]


def test_a_penalty_touches_nobody_else_and_can_be_withdrawn(as_scorer, seven_tables):
    pair = seven_tables.pairs.get(number=4)
    decide(as_scorer, seven_tables.url("penalty"), pair=pair.pk, size=25, reason="Phone rang")
    assert (standing(seven_tables, "4").points, standing(seven_tables, "11").points) == (9, 0)
    assert "Phone rang" in as_scorer.get(seven_tables.url("scorecard", "4")).text
    decide(as_scorer, seven_tables.url("withdraw-penalty", pair.penalties.get().pk))
    assert standing(seven_tables, "4").points == 12


def test_an_unranked_pair_takes_no_place_and_still_counts(as_scorer, howell):
    pair = howell.pairs.get(number=9)
    decide(as_scorer, howell.url("unranked"), pair=pair.pk, ranked="no", reason="Stand-by")
    assert (standing(howell, "9").place, standing(howell, "9").percent) == (None, Fraction("72.5"))
    assert (standing(howell, "7").place, standing(howell, "7").points) == (1, 104)


def imp_session(club, method, scores, board=1):
    lines = "".join(f"{board},{n},{n + 10},{score}\n" for n, score in enumerate(scores, 1))
    return import_text(club, f"board,ns,ew,score\n{lines}", method=method)


def test_cross_imps_on_every_page_and_sheet(client, club):
    session = imp_session(club, Method.CROSS_IMPS, [450, 200, 420, 200, -50, 590])
    for page in (["ranking"], ["recap"], ["traveller", 1], ["scorecard", "3"]):
        text = text_of(client.get(session.url(*page)))
        assert "+3.2" in text
        assert "%" not in text
    for kind in ("ranking", "recap", "travellers", "scorecards"):
        text = pdf_text(client.get(session.url("sheet", kind)))
        assert "+3.2" in text
        assert "Cross-IMPs" in text


def test_butler_shows_its_datum_and_takes_penalties_in_imps(as_scorer, club):
    session = imp_session(club, Method.BUTLER, [620] * 4 + [170] * 3, board=2)
    response = as_scorer.get(session.url("traveller", 2))
    assert "Datum +440" in response.text
    assert [row[-2] for row in table_rows(response)[1:]] == ["+5"] * 4 + ["−7"] * 3
    decide(
        as_scorer,
        session.url("penalty"),
        pair=session.pairs.get(number=1).pk,
        size=3,
        reason="Slow",
    )
    assert standing(session, "1").total == 2


def test_an_adjustment_in_a_pairs_favour_reads_as_a_bonus(client, seven_tables):
    seven_tables.penalties.create(pair=seven_tables.pairs.get(number=1), percent_of_top=-25)
    assert "after a bonus of 3" in client.get(seven_tables.url("ranking")).text
    assert "A bonus of 25% of a top." in client.get(seven_tables.url("scorecard", "1")).text
    assert "A bonus adds 3, leaving 9." in client.get(seven_tables.url("why-total", "1")).text
