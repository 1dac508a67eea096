"""Which table of which session a result comes from. It is the session that the result names, and
never simply the one that is live, for a phone may have kept it since last week."""

from typing import NamedTuple

from scoring.models import Entry, LiveTable
from scoring.models.plain_sql import ModelReader
from scoring.queries.live.codes import TableCode
from scoring.queries.live.former_lines import first_going_live
from scoring.queries.live.table_lines import TableRecord

_TABLES = ModelReader(LiveTable, by="session_id", also="card_id = %s OR former_card_id = %s")


class Sender(NamedTuple):
    table: LiveTable
    hold: Entry.Reason | None  # why nothing new from it may reach a line


def sender_of(code: TableCode, session_id: int, key: str, round_: int, board: int) -> Sender | None:
    """None if this code never stood for a table of that session."""
    tables = _TABLES.read(session_id, code.card.pk, code.card.pk)
    if not tables or (code.replaced_at and code.replaced_at < first_going_live(session_id).made_at):
        return None
    tables.sort(key=lambda table: table.card_id != code.card.pk)
    table = tables[0] if len(tables) == 1 else _likeliest(tables, key, round_, board)
    if code.is_replaced:
        return Sender(table, Entry.Reason.CODE_REPLACED)
    return Sender(table, None if table.card_id == code.card.pk else Entry.Reason.CARD_MOVED)


def _likeliest(tables: list[LiveTable], key: str, round_: int, board: int) -> LiveTable:
    """The card has moved within the session, and the result may be from before that."""

    def fit(table: LiveTable) -> tuple[bool, bool]:
        record = TableRecord.of(table)
        is_retry = any((x.key, x.round, x.board) == (key, round_, board) for x in record.entries)
        return is_retry, record.line(round_, board) is not None

    return max(tables, key=fit)
