"""The queue for the tables' saves only saves time, so nobody may be stuck behind it."""

import pytest

from scoring.models import locks
from scoring.models.locks import in_turn
from tests.live.tables import Table


def test_a_table_is_answered_although_another_never_ends_its_turn(live, client):
    card = live.live_tables.get(number=3).card
    with in_turn():
        assert client.get(f"{card.get_absolute_url()}state.json").json()["round"] == 1
        Table(live, 3).enter(1, 0)
    assert live.rows.exclude(score=None).count() == 1


def test_a_failed_save_gives_up_its_turn(db):
    with pytest.raises(ZeroDivisionError), in_turn():
        raise ZeroDivisionError
    assert not locks._QUEUE.locked()
