import pytest

from scoring.bridge.refusal import Refusal
from scoring.models import Board, ClubSession, Standing, TravellerRow, editing
from scoring.models.guard import OutsideWritePath

BULK_WRITES = {
    "update": lambda session: session.rows.update(score=100),
    "update all": lambda session: TravellerRow.objects.update(lead="SA"),
    "delete": lambda session: session.rows.all().delete(),
    "bulk_create": lambda session: Board.objects.bulk_create([Board(session=session, number=99)]),
    "bulk_update": lambda session: TravellerRow.objects.bulk_update(session.rows.all(), ["score"]),
    "related add": lambda session: session.boards.get().rows.add(session.rows.first()),
    "pairs": lambda session: session.pairs.update(ranked=False),
    "standings": lambda session: Standing.objects.filter(session=session).update(place=1),
    "session update": lambda session: ClubSession.objects.filter(pk=session.pk).update(title="X"),
    "session delete": lambda session: ClubSession.objects.filter(pk=session.pk).delete(),
}
each_bulk_write = pytest.mark.parametrize("write", BULK_WRITES.values(), ids=BULK_WRITES)


@each_bulk_write
def test_a_bulk_write_raises_outside_the_write_path(seven_tables, write):
    with pytest.raises(OutsideWritePath):
        write(seven_tables)


@each_bulk_write
def test_editing_one_session_does_not_open_another(seven_tables, mitchell, write):
    with pytest.raises(OutsideWritePath), editing(mitchell):
        write(seven_tables)


def test_a_bulk_write_inside_the_write_path_is_scored(seven_tables):
    with editing(seven_tables):
        seven_tables.rows.update(score=430)
    assert set(seven_tables.rows.values_list("ns_points", "ew_points")) == {(6, 6)}


def test_the_write_path_closes_after_a_refusal(seven_tables):
    with pytest.raises(Refusal), editing(seven_tables):
        raise Refusal("No.")
    with pytest.raises(OutsideWritePath):
        seven_tables.rows.update(score=100)
