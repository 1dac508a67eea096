"""What every list shares: its columns, `?sort=` and `?page=`, and one template."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import django_tables2 as tables
from django.core.paginator import Paginator
from django.http import QueryDict
from django.template import Template
from django_tables2.data import TableListData

_compiled = cache(Template)


class Column(tables.Column):  # type: ignore[misc]
    """`cell` is template code, which sees the page's context and `row`.

    A `sort` key may use only what the cell shows, or the order would give a hidden name away.
    The `grow` column heads its row, and a `number` column sorts largest first.
    """

    def __init__(
        self,
        heading: str,
        cell: str,
        style: str = "number",
        sort: Callable[[Any], Any] | None = None,
    ) -> None:
        super().__init__(heading, orderable=bool(sort) and None, empty_values=())
        self.cell, self.style, self.sort = cell, style, sort
        self.initial_sort_descending = style == "number"

    def render(self, record: Any, table: "Table") -> str:
        with table.context.push(row=record):
            return _compiled(self.cell).render(table.context)


class _Rows(TableListData):  # type: ignore[misc]
    def order_by(self, aliases: Iterable[Any]) -> None:
        """By keys, since the library looks up both rows' values at every comparison."""
        for alias in aliases:
            self.data.sort(key=self.table.columns[alias.bare].column.sort, reverse=alias[0] == "-")


class Table(tables.Table):  # type: ignore[misc]
    """Without the request's `query`, it shows its rows as they are given."""

    usual_order = ""
    anchor = ""  # for a list far down its page, so that sorting and paging come back to it

    def __init__(
        self,
        rows: Iterable[Any],
        query: QueryDict | None = None,
        per_page: int | None = None,
        as_given: bool = False,  # until a heading is pressed
        **options: Any,
    ) -> None:
        options.setdefault("template_name", "tables/table.html")
        super().__init__(_Rows(list(rows)), orderable=query is not None, **options)
        self.query = query
        for bound in self.columns:
            if isinstance(bound.column, Column):
                bound.accessor = ""  # its cell reads the row, so the library need look nothing up
        if query is not None:
            sortable = {bound.name for bound in self.columns if bound.orderable}
            if (asked := query.get("sort", "")).removeprefix("-") in sortable:
                self.order_by = [asked]
            elif not as_given:
                self.order_by = self.usual_order.split()
            if per_page:
                self.page = Paginator(self.rows, per_page).get_page(query.get("page"))

    def groups(self) -> Iterable[tuple[str, Iterable[Any]]]:
        """The page's rows, under their headings."""
        return [("", self.paginated_rows)]
