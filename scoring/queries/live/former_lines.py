"""Whether a result that fits nothing now could have been entered before a repair or an undo."""

from scoring.models import Board, Change, LiveTable, TravellerRow


def was_ever_due(table: LiveTable, round_: int, board: int) -> bool:
    """Whether the table has had a line for that round and board since play began."""
    changes = Change.objects.filter(session=table.session_id)
    began = changes.filter(action="session.go_live").order_by("revision").values("revision")[:1]
    repairs = changes.filter(revision__gt=began).exclude(action="line.save", source__gt="")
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
