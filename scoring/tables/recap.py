"""The recap grid: pairs down, boards across."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import django_tables2 as tables
from django.http import QueryDict
from django.utils.safestring import SafeString, mark_safe

from scoring.bridge.facts import Field, PairKey
from scoring.bridge.results import ScoredLine
from scoring.bridge.seats import Side
from scoring.bridge.section_groups import group_title
from scoring.queries.sheets import Sheets, ShownPair
from scoring.templatetags.bridge import points


@dataclass(frozen=True)
class RecapRow:
    pair: ShownPair
    pair_order: int
    place_order: int
    boards: dict[int, str]  # the figure for each board the pair played
    cells: SafeString  # the same, as markup


class BoardColumn(tables.Column):  # type: ignore[misc]
    def __init__(self, number: int, check_total: str) -> None:
        super().__init__(str(number), f"boards__{number}", "", orderable=False, footer=check_total)


class RecapTable(tables.Table):  # type: ignore[misc]
    """Its template draws the body's cells itself: django-tables2 is slow cell by cell."""

    query = QueryDict()  # its page is kept, so its links repeat nothing of a visitor's address
    pair = tables.Column(accessor="pair__label", order_by="pair_order")
    names = tables.Column(accessor="pair__facts__names", orderable=False)
    total = tables.Column(accessor="pair__total", orderable=False)
    percent = tables.Column("%", accessor="pair__standing__percent", orderable=False)
    place = tables.Column(accessor="pair__standing__place_words", order_by="place_order")

    class Meta:
        template_name = "parts/recap_table.html"
        sequence = ("pair", "names", "...", "total", "percent", "place")

    def __init__(
        self,
        sheets: Sheets,
        boards: Sequence[int],
        *,
        linked: bool,
        field: Field | None = None,
        **options: Any,
    ):
        """Each field has a grid of its own, since tops and check totals are a field's."""
        self.sheets, self.linked = sheets, linked
        self.sections = field.sections if field else sheets.results.facts.sections
        self.title = group_title(self.sections) * (len(sheets.results.facts.fields) > 1)
        played = sheets.results.by_field[field] if field else sheets.results.by_board
        lines = {number: played[number] for number in boards}
        columns = [(f"board_{n}", BoardColumn(n, _check_total(lines[n]))) for n in boards]
        super().__init__(self._rows(lines), extra_columns=columns, **options)
        self.orderable = linked  # only now, since paper is sorted too
        if not sheets.rules.scoring.has_percentages:
            self.columns.hide("percent")

    @property
    def board_columns(self) -> list[Any]:
        return [bound for bound in self.columns if isinstance(bound.column, BoardColumn)]

    def _rows(self, lines: dict[int, list[ScoredLine]]) -> list[RecapRow]:
        sheets = self.sheets
        figures: dict[PairKey, dict[int, str]] = {key: {} for key in sheets.pairs}
        cells: dict[PairKey, dict[int, str]] = {key: {} for key in sheets.pairs}
        for number, board in lines.items():
            # Out of the tab order: the pair's scorecard leads to the same working.
            link = f'<a href="{{0}}why/{number}/" tabindex="-1">{{1}}</a>' if self.linked else "{1}"
            for side in Side:
                for scored, mark in zip(board, _marks(board, side), strict=True):
                    if not scored.line.counts_for(side):
                        continue
                    key, figure = scored.line.pair(side), points(scored.points(side))
                    figures[key][number] = figure
                    cells[key][number] = (
                        f"<td{mark}>{link.format(sheets.pairs[key].url, figure)}</td>"
                    )
        places = {standing.pair: index for index, standing in enumerate(sheets.results.standings)}
        return [
            RecapRow(
                pair,
                index,
                places[key],
                figures[key],
                mark_safe("".join([cells[key].get(number, "<td></td>") for number in lines])),
            )
            for index, (key, pair) in enumerate(sheets.pairs.items())
            if pair.standing.boards and key.section in self.sections
        ]


def _marks(board: list[ScoredLine], side: Side) -> list[str]:
    """The class attribute of each line's cell. A flat board has no top and no bottom."""
    # Floats keep the order and the ties of these small fractions, and compare far faster.
    figures = [None if scored.line.ruling else float(scored.points(side)) for scored in board]
    real = {figure for figure in figures if figure is not None}
    marks: dict[float | None, str] = {None: ' class="ruled"'}
    if len(real) > 1:
        marks |= {max(real): ' class="top"', min(real): ' class="bottom"'}
    return [marks.get(figure, "") for figure in figures]


def _check_total(board: list[ScoredLine]) -> str:
    return points(sum((scored.ns_points + scored.ew_points for scored in board), Fraction(0)))
