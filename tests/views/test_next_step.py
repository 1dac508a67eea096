"""The desk names one next step, from the briefing to the printer."""

import pytest

from scoring.actions.doubts import accept_doubt
from scoring.actions.pairs import name_pairs
from scoring.actions.sections import NoMovement, add_section
from scoring.actions.sessions import publish, start_session
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.rules import Rules
from scoring.queries.check import check_of
from tests.cast import TUESDAY, start_mitchell
from tests.desk import type_scores


@pytest.fixture
def night(club):
    """Three tables and three boards."""
    return start_mitchell(club, 3, 3, 1)


@pytest.fixture
def next_step(as_scorer):
    def shown(session):
        night = as_scorer.get(session.url("desk")).context["night"]
        return night.next.name, night.headline

    return shown


def name(session, pairs):
    seats = ("first_player", "second_player")
    named = {
        (pair.pk, seat): f"{seat} {'abcdef'[pair.number - 1]}" for pair in pairs for seat in seats
    }
    name_pairs(session, None, named)


def test_a_night_goes_through_every_step(night, next_step):
    assert next_step(night) == ("Briefing", "Ready to play")
    name(night, night.pairs.all()[:2])
    assert next_step(night) == ("Names", "4 pairs still to name")
    name(night, night.pairs.all())
    assert next_step(night) == ("Scores", "Waiting for the first traveller")
    type_scores(night, 1, [420, 450, 420])
    type_scores(night, 2, [110, 140])
    assert next_step(night) == ("Scores", "1 of 3 boards in")
    type_scores(night, 2, [110, 140, 110])
    type_scores(night, 3, [420, 450, 620])  # North-South are not vulnerable
    assert next_step(night)[0] == "Check"
    for doubt in check_of(night).open:
        accept_doubt(night, None, doubt.key)
    assert next_step(night)[0] == "Publish"
    publish(night, None)
    assert next_step(night) == ("Print", "The results are published")


def test_names_can_wait_until_the_scores_are_in(night, next_step):
    type_scores(night, 1, [110, 140, 110])
    assert next_step(night)[0] == "Scores"
    for board in (2, 3):
        type_scores(night, board, [110, 140, 110])
    assert next_step(night) == ("Names", "6 pairs still to name")


def test_with_no_movement_it_starts_at_the_scores(club, next_step):
    layout = NoMovement(2)
    session = start_session(club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=layout)
    assert next_step(session) == ("Scores", "Waiting for the first traveller")


def test_a_board_is_in_when_every_section_has_it(night, next_step):
    type_scores(night, 1, [110, 140, 110])
    add_section(night, None, mitchell(3, 3, 1))
    assert next_step(night) == ("Scores", "0 of 3 boards in")
