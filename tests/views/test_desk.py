"""Names, pairs, boards and details, corrected after the scores are in."""

import pytest

from scoring.queries.results import results_of
from tests.desk import type_scores
from tests.pages import text_of


@pytest.fixture
def name(as_scorer, seven_tables):
    """Types names into boxes, given as `{(pair number, "first"): name}`."""

    def post(boxes, was=""):
        data = {}
        for (number, seat), typed in boxes.items():
            field = f"{seat}_player_{seven_tables.pairs.get(number=number).pk}"
            data |= {field: typed, f"initial-{field}": was}
        return as_scorer.post(seven_tables.url("names"), data)

    return post


def names_of(session, number):
    return results_of(session).facts.pairs[number - 1].names


def ns_points(session):
    return [row.ns_points for row in session.rows.order_by("ns__number")]


def test_a_known_name_is_that_player_and_a_new_one_makes_a_player(name, club, seven_tables):
    club.players.create(name="Renée O'Rowan")
    name({(1, "first"): " renée  o’rowan", (1, "second"): "Finn Reed"})
    assert names_of(seven_tables, 1) == "Renée O'Rowan & Finn Reed"
    assert club.players.count() == 2


def test_one_player_cannot_sit_in_two_pairs(name, club):
    response = name({(1, "first"): "Ada Birch", (2, "first"): "ada birch"})
    assert "is already in pair 1" in response.text
    assert 'value="Ada Birch"' in response.text
    assert not club.players.exists()


def test_namesakes_are_never_guessed_at(name, club, seven_tables):
    _, second = (club.players.create(name="Kit Alder") for _ in range(2))
    assert "more than one" in name({(1, "first"): "Kit Alder"}).text
    name({(1, "first"): f"Kit Alder #{second.pk}"})
    assert seven_tables.pairs.get(number=1).first_player == second


def test_an_untouched_box_does_not_wipe_a_colleagues_name(name, seven_tables):
    name({(1, "first"): "Ada Birch"})
    name({(1, "first"): "", (2, "first"): "Finn Reed"})
    assert names_of(seven_tables, 1) == "Ada Birch"
    name({(1, "first"): ""}, was="Ada Birch")
    assert names_of(seven_tables, 1) == ""


def test_renumbering_a_pair_keeps_its_scores(as_scorer, seven_tables):
    address = seven_tables.url("edit-pair", seven_tables.pairs.get(number=4).pk)
    assert "pair 5 already" in as_scorer.post(address, {"number": 5}).text
    as_scorer.post(address, {"number": 40})
    assert seven_tables.rows.get(ns__number=40).ns_points == 12


def test_removing_a_pair_rescores_the_board_without_it(as_scorer, seven_tables):
    address = seven_tables.url("remove-pair", seven_tables.pairs.get(number=7).pk)
    assert "with 1 result." in text_of(as_scorer.get(address))
    as_scorer.post(address)
    assert ns_points(seven_tables) == [4, 4, 0, 10, 4, 8]


def test_boards_can_be_added_and_removed(as_scorer, seven_tables):
    assert "board 1 already" in as_scorer.post(seven_tables.url("boards"), {"numbers": "1-3"}).text
    as_scorer.post(seven_tables.url("boards"), {"numbers": "2-3"})
    as_scorer.post(seven_tables.url("remove-board", 1))
    assert [board.number for board in seven_tables.boards.all()] == [2, 3]
    assert not seven_tables.rows.exists()


def test_contracts_follow_a_renumbered_boards_vulnerability(as_scorer, seven_tables):
    as_scorer.post(seven_tables.url("edit-board", 1), {"number": 2})
    scores = [row.score for row in seven_tables.rows.order_by("ns__number")]
    assert scores == [630, 630, 620, 660, 630, 650, -100]


def test_changing_the_rules_rescores(as_scorer, howell):
    answers = {"title": "T", "date": "2021-09-21", "winners": 1, "method": "matchpoints"}
    as_scorer.post(howell.url("session-details"), answers | {"preset": "standard"})
    assert howell.standings.get(pair__number=7).percent == 66.25


def test_publishing_opens_the_session_to_members(as_scorer, client, mitchell):
    assert client.get(mitchell.get_absolute_url()).status_code == 404
    type_scores(mitchell, 1, [420])
    as_scorer.post(mitchell.url("publish"))
    assert client.get(mitchell.get_absolute_url()).status_code == 200


def test_a_deleted_session_can_be_brought_back(as_scorer, client, howell):
    as_scorer.post(howell.url("delete-session"))
    assert "Tuesday Pairs" not in client.get("/").text
    as_scorer.post("/clubs/riverside/sessions/deleted/", {"session": howell.pk})
    assert "72.50%" in client.get(howell.get_absolute_url()).text


def test_the_last_section_stays(as_scorer, howell):
    assert "at least one section" in as_scorer.post(howell.url("remove-section", "A")).text


def test_a_number_finds_its_member_and_a_bare_surname_makes_nobody(name, club, seven_tables):
    club.players.create(name="Fay Wong", national_number="4112")
    assert "Is this Fay Wong?" in name({(1, "first"): "wong"}).text
    assert "No player has the number 99" in name({(1, "first"): "99"}).text
    name({(1, "first"): "4112"})
    assert (names_of(seven_tables, 1), club.players.count()) == ("Fay Wong", 1)
