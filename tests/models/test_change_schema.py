"""A change outlives the columns that it was recorded with."""

from scoring.actions.undo import undo
from scoring.models import Change, editing
from scoring.queries.history import entries_of


def test_a_removed_line_comes_back_from_a_change_with_other_columns(seven_tables):
    with editing(seven_tables) as edit:
        seven_tables.rows.get(score=460).delete()
    (record,) = edit.change.before["row"].values()
    del record["foul_group"], record["stored_ruling"]
    record["column_since_dropped"] = 1
    edit.change.save()

    (entry,) = entries_of(seven_tables, [Change.objects.get(pk=edit.change.pk)])
    assert entry.details[0].words.startswith("Board 1, 4 v 11: removed")
    undo(seven_tables, None, edit.change.revision)
    assert seven_tables.rows.get(score=460).ns_points == 12
