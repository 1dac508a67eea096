"""A row of a table in which a cell's quotation marks were left off, so that it fell to pieces."""

import re
from collections.abc import Sequence

_MOST_WORDS = 200
_FIGURE = r"[-?]|\^?\"?[-+^]?[0-9][0-9.,]*[%=]?\"?|\"\""
# Text may open with a sign, as “(sub) Ada Birch” does. A name never opens with a figure.
_WORDS = r"\W*[^\W\d].*"
_PROSE = r"remarks?|notes?|comments?|reason"
# What a cell looks like, by the name of its column. The first that fits the name is used.
_SHAPES = [
    (re.compile(name), re.compile(shape, re.IGNORECASE))
    for name, shape in (
        (r"pairid.*|memberid.*", r"[-?]|\".*|\S*[0-9@]\S*"),
        (r"score.*|result|section", r"\S+|\".*"),
        (r"rank.*|table|round|nrboards.*|.*(?:percentage|mp|imp)(?:_..)?", _FIGURE),
        (r"contract", r"\S+|\".*|[1-7] ?(?:NT?|[CDHS]) ?X{0,2}|all pass|passed out|not played"),
        (r"declarer", r"[-?]|\".*|\^?(?:[NESW]|north|east|south|west)"),
        (rf"names?(?:_..)?|club|{_PROSE}", rf"\S+|\".*|{_WORDS}"),
    )
]
_ONE_WORD, _ANYTHING = re.compile(r"\S+|\".*"), re.compile(rf"\S+|\".*|{_WORDS}")
_CLOSING_PROSE = re.compile(rf"{_ANYTHING.pattern}|\S+ {_WORDS}")  # “2 cards dropped”


def rejoined(cells: Sequence[str], columns: Sequence[str]) -> list[str] | None:
    """The row with one run of bare words made one cell, if only one way of doing so fits."""
    spare = len(cells) - len(columns)
    if len(cells) > _MOST_WORDS:
        return None
    readings = []
    for start in range(len(columns)):
        run = cells[start : start + spare + 1]
        row = [*cells[:start], " ".join(run), *cells[start + spare + 1 :]]
        if '"' not in run[0] + run[-1] and fits(row, columns):
            readings.append(row)
    return readings[0] if len(readings) == 1 else None


def fits(cells: Sequence[str], columns: Sequence[str]) -> bool:
    return all(
        _shape(column, last=column == columns[-1]).fullmatch(cell)
        for cell, column in zip(cells, columns, strict=True)
    )


def _shape(column: str, last: bool) -> re.Pattern[str]:
    if last and re.fullmatch(_PROSE, column):
        return _CLOSING_PROSE
    unknown = _ANYTHING if last else _ONE_WORD
    return next((shape for name, shape in _SHAPES if name.fullmatch(column)), unknown)
