"""The cross-table of matches, to be sorted by number or by place."""

from typing import Any

import django_tables2 as tables
from django.http import QueryDict

from scoring.queries.events.cross_table import cross_table
from scoring.queries.sheets import Sheets


class MatchesTable(tables.Table):  # type: ignore[misc]
    """Its template draws the body's cells itself, as the recap's does."""

    query = QueryDict()  # its page is kept, so its links repeat nothing of a visitor's address
    pair = tables.Column(accessor="entrant__label", order_by="number_order")
    names = tables.Column(accessor="entrant__names", orderable=False)
    total = tables.Column(accessor="entrant__total", orderable=False)
    place = tables.Column(accessor="entrant__standing__place_words", order_by="place_order")

    class Meta:
        template_name = "events/cross_table.html"

    def __init__(self, sheets: Sheets, **options: Any) -> None:
        self.sheets, self.grid = sheets, cross_table(sheets)
        super().__init__(self.grid.rows, **options)
        self.columns["pair"].column.verbose_name = "No."
        self.columns["total"].column.verbose_name = sheets.heading
        self.columns["place"].column.style = "placing"  # `place` is the medal inside it
