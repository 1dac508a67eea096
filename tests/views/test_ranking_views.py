"""Scratch, handicap and masterpoints, each at an address of its own."""

from fractions import Fraction

import pytest

from scoring.bridge.rules import Scheme
from scoring.models import editing
from tests.cast import import_worked
from tests.pages import table_rows
from tests.season import queries_for


@pytest.fixture
def handicapped(howell):
    """Pair 9, who won with 72.50%, give away 60."""
    with editing(howell) as edit:
        edit.session.stored_handicap_method = {"par": 50}
        edit.session.save()
        howell.pairs.update(handicap=Fraction(0))
        howell.pairs.filter(number=9).update(handicap=Fraction(-60))
    return howell


def rows(client, session, view):
    return table_rows(client.get(session.get_absolute_url(), {"view": view}))[1:]


def test_the_handicap_view_is_in_the_order_of_the_nets(client, handicapped):
    assert rows(client, handicapped, "")[0] == ["1", "9", "Pair 9", "116/160", "72.50%"]
    last = rows(client, handicapped, "handicap")[-1]
    assert last == ["11", "9", "Pair 9", "72.50%", "−60.00", "12.50%"]


def test_the_masterpoints_view_lists_those_who_won_some(client, club):
    session = import_worked(club, "tuesday-howell.csv", masterpoints=Scheme.EBU)
    assert [row[-1] for row in rows(client, session, "masterpoints")] == ["24", "18", "12", "6"]


@pytest.mark.parametrize("view", ["handicap", "masterpoints", "nonsense"])
def test_a_view_that_the_session_lacks_shows_scratch(client, howell, view):
    assert rows(client, howell, view)[0][-1] == "72.50%"
    assert 'class="switch"' not in client.get(howell.get_absolute_url(), {"view": view}).text


def test_each_view_is_kept_and_an_unknown_one_keeps_no_copy(client, handicapped):
    for view in ("", "handicap"):
        rows(client, handicapped, view)
    for view in ("handicap", "nonsense"):
        assert queries_for(client, f"{handicapped.get_absolute_url()}?view={view}") == 1
