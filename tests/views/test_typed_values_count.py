"""The main button drops nothing that was typed, and claims nothing that it did not do."""

import pytest

from tests.page_forms import forms_in, open_form

NEW = "/clubs/riverside/sessions/new/"  # which starts at seven tables of three boards


def test_typed_pairs_get_offers_and_not_last_weeks_movement(as_scorer, club):
    page = open_form(as_scorer, NEW).send("Start", pairs=18, title="The Cup")
    assert not club.sessions.exists()
    assert "is for 14 pairs" in page.text
    offer = page.context["chooser"].keyed_offers[0][0]
    (form,) = forms_in(page)
    (form,) = forms_in(as_scorer.post(NEW, form.values | {"offer": offer}))
    form.send("Start")
    session = club.sessions.get()
    assert session.pairs.count() == 18
    assert session.title == "The Cup"


@pytest.mark.parametrize(
    ("typed", "starts"),
    [
        ({"pairs": 14}, True),
        ({"pairs": 18, "tables": 9}, True),
        ({"pairs": 13, "half_table": "NS"}, True),
        ({"pairs": 18, "movement": "none"}, True),
        ({"pairs": 13}, False),
        ({"pairs": "many"}, False),
        ({"about_boards": 21}, True),
    ],
)
def test_it_starts_at_once_when_the_numbers_agree(as_scorer, club, typed, starts):
    open_form(as_scorer, NEW).send("Start", **typed)
    assert club.sessions.exists() == starts


def test_a_changed_number_of_boards_is_asked_about_once(as_scorer, club):
    page = open_form(as_scorer, NEW).send("Start", about_boards=28)
    assert "plays 21 boards" in page.text
    forms_in(page)[0].send("Start")
    assert club.sessions.exists()


def test_a_new_section_heeds_typed_pairs_too(as_scorer, mitchell):
    page = open_form(as_scorer, mitchell.url("new-section")).send("Add", pairs=10)
    assert page.context["chooser"].offers
    assert mitchell.sections.count() == 1


@pytest.mark.parametrize("page", [["session-details"], ["names"], ["edit-board", 1]])
def test_a_form_sent_unchanged_says_that_nothing_changed(as_scorer, seven_tables, page):
    response = open_form(as_scorer, seven_tables.url(*page)).send()
    assert "Nothing changed" in as_scorer.get(response.url).text
