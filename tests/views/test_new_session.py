import pytest
from django.urls import reverse

from scoring.bridge.movements.offers import offers
from scoring.bridge.rules import PRESETS
from scoring.forms.layout import LayoutForm, answers_for
from scoring.queries.results import results_of

ADDRESS = "/clubs/riverside/sessions/new/"
ANSWERS = {
    "title": "Monday Pairs",
    "date": "2025-03-10",
    "movement": "mitchell",
    "tables": 7,
    "boards_per_round": 2,
    "numbering": "apart",
    "winners": 2,
}


@pytest.fixture
def start(as_scorer, club):
    def started(**answers):
        assert as_scorer.post(ADDRESS, ANSWERS | answers).status_code == 302
        return club.sessions.latest("pk")

    return started


def labels(session):
    facts = results_of(session).facts
    return [facts.label(pair.key) for pair in facts.pairs]


def test_a_mitchell_has_every_line_ready(start):
    session = start()
    assert (session.boards.count(), session.rows.count()) == (14, 7 * 14)
    assert labels(session) == [f"{n}{side}" for side in ("NS", "EW") for n in range(1, 8)]
    assert not session.is_published


def test_east_west_can_count_on_and_keep_their_own_list(start):
    lists = results_of(start(numbering="shared")).lists
    assert [standing.pair.number for standing in lists["EW"]] == list(range(8, 15))


def test_a_half_table_has_no_phantom_and_no_rows_for_sit_outs(start):
    session = start(tables=6, half_table="EW", half_table_at=3)
    assert "3EW" not in labels(session)
    assert (session.pairs.count(), session.rows.count()) == (11, 5 * 5 * 2)


def test_no_movement_makes_only_boards(start):
    session = start(movement="none", boards=22, tables="")
    assert (session.boards.count(), session.pairs.count()) == (22, 0)


def test_the_form_is_prefilled_from_the_last_session(start, as_scorer):
    start(tables=9, winners=1)
    context = as_scorer.get(ADDRESS).context
    assert context["layout_form"]["tables"].value() == 9
    assert (context["form"]["title"].value(), context["form"]["winners"].value()) == (
        "Monday Pairs",
        1,
    )


def test_a_session_copies_the_clubs_rules(start, club):
    club.stored_rules = PRESETS["acbl"].as_dict()
    club.save()
    assert start().rules.preset == "acbl"


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"date": "the third"}, "That is not a date"),
        ({"date": "2025-02-30"}, "That is not a date"),
        ({"date": "0025-03-10"}, "The year must be from 1925 to 2099"),
        ({"date": "9999-03-10"}, "The year must be from 1925 to 2099"),
        ({"tables": 1}, "from 2 to 30"),
        ({"tables": ""}, "from 2 to 30"),
        ({"tables": 8, "rounds": 8}, "at most 7 rounds"),
        ({"tables": 29, "boards_per_round": 9}, "261 boards"),
        ({"half_table": "NS", "half_table_at": 8}, "only 7 tables"),
        ({"movement": "relay"}, "needs an even number of tables"),
        ({"movement": "howell", "tables": 12}, "9 tables or fewer"),
        ({"rounds": 3, "arrow_switch": 3}, "from 0 to 2 can be arrow switched"),
    ],
)
def test_bad_answers_are_explained_and_the_rest_kept(as_scorer, club, answers, message):
    response = as_scorer.post(ADDRESS, ANSWERS | answers)
    assert message in response.text
    assert 'value="Monday Pairs"' in response.text
    assert not club.sessions.exists()


def test_a_second_section_shares_the_boards(start, as_scorer):
    session = start()
    as_scorer.post(reverse("new-section", args=["riverside", session.pk]), ANSWERS | {"tables": 5})
    assert session.boards.count() == 14
    assert {"A7EW", "B5NS"} <= set(labels(session))


@pytest.mark.parametrize(
    ("kind", "tables", "rounds", "winners"),
    [
        ("skip", 6, 5, 2),
        ("relay", 6, 6, 2),
        ("hesitation", 5, 6, 1),
        ("web", 14, 13, 2),
        ("howell", 4, 7, 1),
    ],
)
def test_every_kind_starts(start, kind, tables, rounds, winners):
    session = start(movement=kind, tables=tables)
    assert (session.rows.count(), session.rules.winners) == (tables * rounds * 2, winners)


def test_a_howell_asked_for_two_lists_says_it_has_one(as_scorer):
    assert (
        "in one list" in as_scorer.post(ADDRESS, ANSWERS | {"movement": "howell"}, follow=True).text
    )


def test_an_arrow_switch_means_one_list_unless_two_are_asked_for(start, as_scorer):
    session = start(arrow_switch="best", winners="")
    assert session.rules.winners == 1
    assert set(session.rows.filter(ns__line="EW").values_list("round", flat=True)) == {7}
    assert as_scorer.get(ADDRESS).context["form"]["winners"].value() == ""
    assert start(arrow_switch=1, winners=2).rules.winners == 2


def test_the_method_is_kept_for_next_time_and_can_be_changed(start, as_scorer):
    session = start(method="butler")
    assert as_scorer.get(ADDRESS).context["form"]["method"].value() == "butler"
    details = ANSWERS | {"method": "cross-imps", "preset": "standard"}
    as_scorer.post(session.url("session-details"), details)
    session.refresh_from_db()
    assert session.rules.method == "cross-imps"


@pytest.mark.parametrize("pairs", [3, 4, 7, 10, 13, 16, 17, 28, 41])
def test_the_form_rebuilds_each_offer(club, pairs):
    for offer in offers(pairs, 24):
        form = LayoutForm(answers_for(offer) | {"numbering": "apart"}, club)
        assert form.is_valid(), form.errors
        assert form.layout == offer.movement


@pytest.mark.parametrize("pairs", ["", "2", "many"])
def test_the_chooser_explains_a_bad_number_and_starts_nothing(as_scorer, club, pairs):
    page = as_scorer.post(
        ADDRESS, ANSWERS | {"choose": "", "pairs": pairs, "about_boards": 24}
    ).text
    assert "from 3 to 60" in page
    assert 'value="Monday Pairs"' in page
    assert not club.sessions.exists()
