"""A file's double-dummy tables, and whether they can be believed."""

import re

from scoring.bridge.contracts import BOOK, Strain
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import SEATS
from scoring.formats.numerals import whole_number
from scoring.formats.pbn.syntax import Game
from scoring.formats.pbn.tables import read_table

Tricks = tuple[int, ...]

CELLS = [(seat.value, strain.value) for seat in SEATS for strain in Strain]  # as in `Deal.tricks`
_DIGIT_CELLS = [(seat, strain) for seat in "NSEW" for strain in ("NT", "S", "H", "D", "C")]


def read_tricks(game: Game) -> Tricks | None:
    """None unless all twenty figures are there, and agree if they are given twice."""
    tables = {
        tuple(cells[cell] for cell in CELLS)
        for cells in (_from_table(game), _from_digits(game["DoubleDummyTricks"]))
        if cells.keys() >= set(CELLS)
    }
    return tables.pop() if len(tables) == 1 else None


def _from_digits(text: str) -> dict[tuple[str, str], int]:
    if not re.fullmatch("[0-9a-dA-D]{20}", text):
        return {}
    return {cell: int(digit, 16) for cell, digit in zip(_DIGIT_CELLS, text, strict=True)}


def _from_table(game: Game) -> dict[tuple[str, str], int]:
    cells = {}
    try:
        for row in read_table(game.tag("OptimumResultTable")):
            strain, tricks = row["Denomination"].upper(), whole_number(row["Result"])
            if tricks is not None and tricks <= 13:
                cells[row["Declarer"].upper(), "NT" if strain == "N" else strain] = tricks
    except Refusal:
        return {}  # nothing is lost, as the deal can be solved
    return cells


def complete_tables(tables: dict[int, Tricks]) -> dict[int, Tricks]:
    """Without those in which a figure only stands for “too few to matter”.

    Dealmaster writes 1 for anything under seven tricks. Other programs never go below 4 or 6,
    which shows where the two sides' tricks in a strain add up to more than thirteen.
    """
    figures = {figure for table in tables.values() for figure in table}
    lowest = min(figures, default=0)
    only_low_figure = lowest <= 1 and all(figure > BOOK for figure in figures - {lowest})
    if only_low_figure or any(_overflows(table, lowest) for table in tables.values()):
        return {board: table for board, table in tables.items() if lowest not in table}
    return tables


def _overflows(table: Tricks, lowest: int) -> bool:
    for strain in range(len(Strain)):
        north, east, south, west = table[strain :: len(Strain)]
        ns, ew = sorted((north, south)), sorted((east, west))
        if any(own[1] == lowest and lowest + other[0] > 13 for own, other in ((ns, ew), (ew, ns))):
            return True
    return False
