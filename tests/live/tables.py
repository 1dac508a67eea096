"""A table that speaks the protocol, as another program would."""

from itertools import count

from django.test import Client

from scoring.actions.travellers import TypedLine, save_line
from scoring.bridge.seats import Side
from scoring.queries.entry import pair_text
from scoring.queries.live.table_lines import TableRecord

_ids = count(1)


class Table:
    def __init__(self, session, number, section="A"):
        self.session = session
        self.live_table = session.live_tables.get(section=section, number=number)
        self.address = f"{self.live_table.card.get_absolute_url()}results/"

    def lines(self, round_):
        table = self.live_table
        rows = self.session.rows.filter(
            round=round_, table=table.number, ns__section__letter=table.section
        )
        return list(rows.select_related("board", "ns", "ew").order_by("board__number"))

    def line(self, round_=1, nth=0):
        return self.lines(round_)[nth]

    def entry(self, round_=1, nth=0, **changes):
        """4♠ by North making 10, unless changed, for that board of the round. Nothing is sent."""
        line = self.line(round_, nth)
        return {
            "id": f"entry-{next(_ids)}",
            "session": self.session.get_absolute_url(),
            "round": round_,
            "board": line.board.number,
            "ns": line.ns.label,
            "ew": line.ew.label,
            "contract": "4S",
            "by": "N",
            "tricks": 10,
        } | changes

    def ids(self):
        """Of its entered lines, by row, in any phase."""
        record = TableRecord.of(self.live_table)
        return {line.id: record.id_of(line) for line in record.lines if not line.is_blank}

    def send(self, entry):
        client = Client(enforce_csrf_checks=True)
        return client.post(self.address, entry, content_type="application/json")

    def enter(self, round_=1, nth=0, **changes):
        """Sends a result that must be committed, and returns its entry."""
        entry = self.entry(round_, nth, **changes)
        response = self.send(entry)
        assert response.status_code == 200, response.text
        return entry


def type_on(row, text, user=None):
    """As the scorer would, on the line as it was read."""
    ns, ew = (
        pair_text(p.line, p.number, side) for p, side in zip((row.ns, row.ew), Side, strict=True)
    )
    return save_line(row.ns.section, row.board, user, TypedLine(ns, ew, text, row.pk, row.version))
