"""A small traveller table to type over, with a line of each common kind."""

import datetime
from typing import Literal

from scoring.formats.spreadsheet import Cell, Page, csv_bytes, xlsx_bytes

_HEADINGS = (
    *("board", "ns", "ew", "contract", "by", "lead", "tricks", "score"),
    *("ns names", "ew names", "date", "title"),
)
_DATE = datetime.date(2025, 4, 22)
_EXAMPLES: list[list[Cell]] = [
    [1, 1, 4, "3NT", "N", "H5", 10, 430, "Ada Birch & Finn Reed", "Ivy Cole & Max Hale"],
    [1, 2, 5, "4S-1", "S", "DA", None, None, "Eve Marsh & Tom Vale", "Joy Nash & Leo Frost"],
    [1, 3, 6, None, None, None, None, 400, "Una Wells & Ben Ash", "Kit Moss & Sue Lake"],
    [2, 1, 5, "2Hx", "W", "SK", 8, -470],
    [2, 2, 6, None, None, None, None, "PASS"],
    [2, 3, 4, None, None, None, None, "A6040"],
]
_GUIDE: list[list[Cell]] = [
    ["board, ns, ew", "Needed on every line. Type over the examples, one line for each result."],
    ["contract, by, lead", "4S, 3NT+1 or 2Hx-1; N, E, S or W; DA or H10."],
    ["tricks", "Declarer's tricks. Not needed if the contract carries its result."],
    ["score", "Signed for North-South. Not needed beside a contract."],
    [None, "PASS, or NP for not played."],
    [None, "Artificial: A6040, A+/A- or AVE."],
    [None, "Weighted: 40% 430 + 60% -50"],
    [None, "Split: -50 / 450"],
    ["ns names, ew names", "On any one of the pair's lines."],
    ["date, title", "On any one line."],
]


def traveller_template(kind: Literal["csv", "xlsx"]) -> bytes:
    rows = [[*_EXAMPLES[0], _DATE, "Tuesday Pairs"], *_EXAMPLES[1:]]
    rows = [row + [None] * (len(_HEADINGS) - len(row)) for row in rows]
    if kind == "csv":
        return csv_bytes(_HEADINGS, rows)
    # As text, so that a spreadsheet makes no sum or date of what is typed there.
    as_text = dict.fromkeys(("contract", "lead", "tricks", "score"), "@")
    return xlsx_bytes(
        [
            Page("Travellers", _HEADINGS, rows, number_formats=as_text),
            Page("Guide", ("Column", "What to type"), _GUIDE),
        ]
    )
