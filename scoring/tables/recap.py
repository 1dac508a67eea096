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
from scoring.queries.tops import marks
from scoring.templatetags.bridge import points

MOST_RESULTS_EXPLAINED = 1_500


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
        template_name = "results/recap_table.html"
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
        each = 1 + sheets.kind.has_own_entrants  # an individual's points are in two rows
        columns = [(f"board_{n}", BoardColumn(n, _check_total(lines[n], each))) for n in boards]
        super().__init__(self._rows(lines), extra_columns=columns, **options)
        self.orderable = linked  # only now, since paper is sorted too
        self.columns["pair"].column.verbose_name = sheets.kind.entrant.title()
        if linked:
            self.columns["place"].column.style = "placing"  # `place` is the medal inside it
        if not sheets.rules.scoring.has_percentages:
            self.columns.hide("percent")

    @property
    def board_columns(self) -> list[Any]:
        return [bound for bound in self.columns if isinstance(bound.column, BoardColumn)]

    @property
    def check_cells(self) -> SafeString:
        sums = (_small_decimals(bound.footer) for bound in self.board_columns)
        return mark_safe("".join(f"<td>{each}</td>" for each in sums))

    def _rows(self, lines: dict[int, list[ScoredLine]]) -> list[RecapRow]:
        sheets = self.sheets
        figures: dict[PairKey, dict[int, str]] = {key: {} for key in sheets.entrants}
        cells: dict[PairKey, dict[int, str]] = {key: {} for key in sheets.entrants}
        facts = sheets.results.facts
        averages = {key: sheets.kind.own_averages(sheets.results, key) for key in sheets.entrants}
        for number, board in lines.items():
            address = cell_address(number, len(sheets.results.lines))
            # Out of the tab order: the pair's scorecard leads to the same working.
            link = f'<a href="{address}" tabindex="-1">{{1}}</a>'
            for side in Side:
                for scored, mark in zip(board, marks(board, side), strict=True):
                    if not scored.line.counts_for(side):
                        continue
                    opening = f'<td class="{mark}">' if mark else "<td>"
                    for key in facts.entrants_of(scored.line.pair(side)):
                        own = averages[key].get(number)
                        figure = points(own.points if own else scored.points(side))
                        figures[key][number] = figure
                        if self.linked:
                            figure = link.format(sheets.entrants[key].url, _small_decimals(figure))
                        cells[key][number] = f"{opening}{figure}</td>"
        places = {standing.pair: index for index, standing in enumerate(sheets.results.standings)}
        return [
            RecapRow(
                pair,
                index,
                places[key],
                figures[key],
                mark_safe("".join([cells[key].get(number, "<td></td>") for number in lines])),
            )
            for index, (key, pair) in enumerate(sheets.entrants.items())
            if pair.standing.boards and key.section in self.sections
        ]


def cell_address(board: int, results: int) -> str:
    """Where a figure leads, with `{0}` for its pair's address.

    An address that differs in every cell compresses badly, and a congress has thousands of
    cells. So there a figure leads to its traveller, which leads on to the working.
    """
    return f"{{0}}why/{board}/" if results <= MOST_RESULTS_EXPLAINED else f"../boards/{board}/"


def _small_decimals(figure: str) -> str:
    """Keeps a column of IMPs or factored matchpoints narrow, with no digit lost."""
    whole, _, decimals = figure.partition(".")
    return f"{whole}<small>.{decimals}</small>" if decimals else whole


def _check_total(board: list[ScoredLine], times: int) -> str:
    return points(times * sum((each.ns_points + each.ew_points for each in board), Fraction(0)))
