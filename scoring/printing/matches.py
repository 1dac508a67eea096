"""An event's matches on paper: the cross-table, a card for each, and the pairs' side list."""

from math import ceil
from typing import Any

from scoring.bridge.matches import MatchState
from scoring.printing.measure import LANDSCAPE_HEIGHT, LANDSCAPE_WIDTH, leading
from scoring.printing.slips import LONGEST_UNSPLIT
from scoring.queries.events.cross_table import cross_table
from scoring.queries.events.match_card import MatchCard
from scoring.queries.events.matches import ShownMatches
from scoring.queries.events.side_list import side_list
from scoring.queries.sheets import Sheets

COLUMNS_A_PAGE, ROWS_A_PAGE = 16, 20
_LARGEST, _SMALLEST = 14, 8
_AROUND, _CELL = 22, 3.4  # ems across: for the number, name, total and place; for one match
_ROW = 2.5  # ems down, for a match's points and the line under them


def cross_table_context(sheets: Sheets) -> dict[str, Any]:
    grid = cross_table(sheets)
    across = _shared_out(len(grid.columns), COLUMNS_A_PAGE)
    down = _shared_out(len(grid.rows), ROWS_A_PAGE)
    by_width = LANDSCAPE_WIDTH / (_AROUND + _CELL * across)
    by_height = LANDSCAPE_HEIGHT / (down + 2) / _ROW
    pages = [
        (grid.columns[start:end], [(row, row.cells[start:end]) for row in grid.rows])
        for start in range(0, len(grid.columns), across)
        for end in [start + across]
    ]
    size = int(max(_SMALLEST, min(_LARGEST, by_width, by_height)))
    return {"grid": grid, "pages": pages, "size": size, "leading": leading(0)}


def _shared_out(count: int, most: int) -> int:
    """How many go on each page."""
    return ceil(count / ceil(count / most)) if count else 1


def match_cards_context(sheets: Sheets) -> dict[str, Any]:
    begun = (MatchState.COMPLETE, MatchState.INCOMPLETE)
    matches = ShownMatches(sheets).by_id.values()
    cards = [MatchCard(sheets, sides) for sides in matches if sides[0].match.state in begun]
    return {"cards": cards, "longest_unsplit": LONGEST_UNSPLIT}


def side_list_context(sheets: Sheets) -> dict[str, Any]:
    return {"pairs": side_list(sheets), "size": 11, "leading": leading(1.7)}
