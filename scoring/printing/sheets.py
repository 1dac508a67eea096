"""The sheets a session can print, each sized to its paper."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import Any

from django.template.loader import render_to_string

from scoring.models import ClubSession
from scoring.printing.qr_code import qr_code
from scoring.printing.stationery import blank_travellers_context, cards_context
from scoring.queries.diagrams import diagrams_of
from scoring.queries.sheets import Sheets, Traveller
from scoring.tables.recap import RecapTable

# The room inside the margins, in points, on whichever of A4 and Letter has less.
PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 520, 660
LANDSCAPE_WIDTH, LANDSCAPE_HEIGHT = 740, 470
LETTER_EMS = 0.5  # a generous average width for one letter or digit

RANKING_ON_ONE_PAGE = 40
RECAP_BOARDS_A_PAGE = 28
LONGEST_UNSPLIT = 56  # lines; a longer traveller or scorecard cannot fit a page, and must flow


@dataclass(frozen=True)
class Sheet:
    title: str
    purpose: str
    context: Callable[[Sheets], dict[str, Any]]
    landscape: bool = False
    is_stationery: bool = False  # printed before play, so never a draft of anything


def _wrapped_lines(sheets: Sheets, ems: float) -> list[int]:
    """For each pair whose names overrun a column of that width, how many more lines they take."""
    room = max(1, ems / LETTER_EMS)
    # “more exactly” and its figure follow the names, in smaller type.
    lengths = (
        len(pair.names) + bool(pair.finer_words) * 0.7 * (14 + len(pair.finer_words))
        for pair in sheets.pairs.values()
    )
    return [ceil(length / room) - 1 for length in lengths if length > room]


def _spacing(ems_a_row: float) -> int:
    """Quarters of an em that each row can grow by and still fit the page."""
    return int(min(4, max(0, (ems_a_row - 1.35) * 4)))


def _ranking(sheets: Sheets) -> dict[str, Any]:
    rows = len(sheets.pairs) + 3 * len(sheets.ranking)
    one_page = len(sheets.pairs) <= RANKING_ON_ONE_PAGE
    with_net = bool(sheets.results.net_of)
    figure_ems = 17 + 3 * sheets.results.awards_masterpoints + 10 * with_net
    notes = (
        sheets.masterpoint_note,
        sheets.missing_note,
        sheets.empty_boards_note,
        sheets.close_note,
    )
    height = PORTRAIT_HEIGHT - 15 * sum(map(bool, notes)) - 25 * with_net
    for size in range(18 if one_page else 11, 7, -1):
        wrapped = _wrapped_lines(sheets, PORTRAIT_WIDTH / size - figure_ems)
        ems_a_row = (height / size - 1.25 * sum(wrapped)) / max(rows, 1)
        # A few long names run on to another line, sooner than shrink everybody's.
        if len(wrapped) <= max(2, len(sheets.pairs) // 5) and (ems_a_row >= 1.35 or not one_page):
            break
    return {"size": size, "spacing": _spacing(ems_a_row)}


def _recap(sheets: Sheets) -> dict[str, Any]:
    boards = sheets.played_boards
    top = max((scored.ns_top or 0 for scored in sheets.results.lines), default=0)
    pages = ceil(len(boards) / (RECAP_BOARDS_A_PAGE if top < 32 else 20)) or 1
    across = ceil(len(boards) / pages) or 1
    by_width = LANDSCAPE_WIDTH / (31 + (2.5 if top < 32 else 3.6) * across)
    fields = sheets.results.by_field
    down = max(
        (sum(key.section in field.sections for key in sheets.pairs) for field in fields), default=0
    )
    around = 4 + 2 * (len(sheets.results.facts.fields) > 1)  # rows for headings, totals and key
    by_height = LANDSCAPE_HEIGHT / (min(down, 30) + around) / 1.6
    tables = [
        RecapTable(
            sheets, list(own)[start : start + across], linked=False, field=field, order_by="pair"
        )
        for field, own in fields.items()
        for start in range(0, len(own), across)
    ]
    size = int(max(7, min(11, by_width, by_height)))
    spacing = _spacing(LANDSCAPE_HEIGHT / (down + around) / size)
    return {"tables": tables, "size": size, "spacing": spacing}


def _travellers(sheets: Sheets) -> dict[str, Any]:
    travellers = []
    for whole in map(sheets.traveller, sheets.played_boards):
        if len(whole.lines) <= LONGEST_UNSPLIT:
            travellers.append(whole)
            continue
        # Too long for a page, so it is printed as it was played: one traveller a section.
        lines = sorted(whole.lines, key=lambda shown: shown.line.ns.section)
        for _, section in groupby(lines, key=lambda shown: shown.line.ns.section):
            travellers.append(Traveller(whole.board, list(section)))
    return {"travellers": travellers, "longest_unsplit": LONGEST_UNSPLIT}


def _scorecards(sheets: Sheets) -> dict[str, Any]:
    cards = [sheets.scorecard(pair) for pair in sheets.pairs.values() if pair.standing.boards]
    return {"cards": cards, "longest_unsplit": LONGEST_UNSPLIT}


def _hand_records(sheets: Sheets) -> dict[str, Any]:
    return {"diagrams": diagrams_of(sheets.session, sheets.results.facts)}


RESULT_SHEETS = {
    "ranking": Sheet("Ranking", "Places and scores, in large type for the wall.", _ranking),
    "recap": Sheet("Recap", "Every pair’s points on every board.", _recap, landscape=True),
    "travellers": Sheet("Travellers", "Each board, with all its results.", _travellers),
    "scorecards": Sheet("Scorecards", "Each pair’s own boards, to hand out.", _scorecards),
}
DEAL_SHEETS = {
    "hand-records": Sheet(
        "Hand records", "Every deal, with the makeable contracts and par.", _hand_records
    ),
}
STATIONERY = {
    "table-cards": Sheet(
        "Table cards",
        "Each table’s pairs and boards, and where they go next.",
        cards_context,
        is_stationery=True,
    ),
    "blank-travellers": Sheet(
        "Blank travellers",
        "One for each board, to fill in at the table.",
        blank_travellers_context,
        is_stationery=True,
    ),
}
SHEETS = RESULT_SHEETS | DEAL_SHEETS | STATIONERY


def sheet_html(session: ClubSession, kind: str, site: str, notice: str = "") -> str:
    """`site` is the scheme and host that the ranking's QR code leads to."""
    sheet, sheets = SHEETS[kind], Sheets(session)
    context = {"session": session, "club": session.club, "sheet": sheet, "sheets": sheets}
    if kind == "ranking":
        address = site + session.get_absolute_url()
        context |= {"address": address, "qr_code": qr_code(address)}
    return render_to_string(
        f"print/{kind}.html", {**context, "notice": notice, **sheet.context(sheets)}
    )
