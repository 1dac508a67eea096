"""Whether a result that fits nothing now could have been entered before a repair or an undo."""

from scoring.models import Board, Change, LiveTable, TravellerRow


def first_going_live(session_id: int) -> Change:
    """The change that began play. For a session that was made live, that is its first."""
    changes = Change.objects.filter(session=session_id).only("revision", "made_at")
    turns = changes.filter(action__in=["session.go_live", "session.end_play"]).order_by("revision")
    first = turns.only("revision", "made_at", "action").first()
    return first if first and first.action == "session.go_live" else changes.earliest("revision")


def was_ever_due(table: LiveTable, round_: int, board: int) -> bool:
    """Whether the table has had a line for that round and board since play began."""
    began = first_going_live(table.session_id)
    changes = Change.objects.filter(session=table.session_id, revision__gt=began.revision)
    repairs = changes.exclude(action="line.save")
    states = list(repairs.values_list("before", flat=True))

    def former(kind: str) -> list[tuple[int, dict[str, object]]]:
        return [(int(id_), was) for state in states for id_, was in state.get(kind, {}).items()]

    boards = set(
        Board.objects.filter(session=table.session_id, number=board).values_list("pk", flat=True)
    )
    boards |= {id_ for id_, was in former("board") if was["number"] == board}
    if any(
        was["board_id"] in boards and (was["round"], was["table"]) == (round_, table.number)
        for _, was in former("row")
    ):
        return True
    return TravellerRow.objects.filter(
        board__in=boards, round=round_, table=table.number, ns__section__letter=table.section
    ).exists()
