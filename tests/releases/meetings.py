"""The rounds and meetings that the migration gave to stored sessions."""

from scoring.models import ClubSession, Meeting, Round, TravellerRow, editing


def check_meetings():
    """Returns how many there are, once it is clear that an edit would leave them as they are."""
    migrated = _stored()
    for session in ClubSession.objects.all():
        require_lines_at_their_tables(session)
        with editing(session):
            pass
    assert _stored() == migrated
    return Meeting.objects.count()


def require_lines_at_their_tables(session):
    """A line with a meeting has its pairs, and one that the movement seats has a meeting."""
    seats = {each.pk: each for each in session.meetings.all()}
    due = {(board, each.ns_id, each.ew_id) for each in seats.values() for board in each.board_ids}
    for row in session.rows.all():
        if meeting := seats.get(row.meeting_id):
            assert {row.ns_id, row.ew_id} == {meeting.ns_id, meeting.ew_id}
        else:
            assert row.meeting_id is None
            assert row.ruling or (row.board_id, row.ns_id, row.ew_id) not in due


def _stored():
    records = Round.objects.values(), Meeting.objects.values(), TravellerRow.objects.values()
    return [list(each.order_by("pk")) for each in records]
