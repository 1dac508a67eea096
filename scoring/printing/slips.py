"""Travellers and scorecards, which go two across the page and are never split."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from scoring.printing.measure import PORTRAIT_HEIGHT, extra_length, leading, names_within
from scoring.queries.sheets import Scorecard, ScorecardLine, Sheets, Traveller

LONGEST_UNSPLIT = 56  # lines; a longer traveller or scorecard cannot fit a page, and must flow
_AROUND_A_CARD = 88  # points for its heading and total, with a line or two to spare


@dataclass(frozen=True)
class Meeting:
    """Boards in a row against the same opponents."""

    names: str
    lines: list[ScorecardLine]


def travellers_context(sheets: Sheets) -> dict[str, Any]:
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


def scorecards_context(sheets: Sheets) -> dict[str, Any]:
    cards = [sheets.scorecard(pair) for pair in sheets.entrants.values() if pair.standing.boards]
    half_a_page = (PORTRAIT_HEIGHT + extra_length(sheets.session.club)) / 2
    longest = max((len(card.lines) for card in cards), default=1)
    return {
        "leading": min(160, leading((half_a_page - _AROUND_A_CARD) / longest / 8)),
        "cards": [(card, _meetings(card)) for card in cards],
        "longest_unsplit": LONGEST_UNSPLIT,
    }


def _meetings(card: Scorecard) -> list[Meeting]:
    """With the opponents' names to suit the column that slips.css leaves for them."""
    room = 22.5 - 6 * card.has_contracts - 3 * card.has_leads
    meetings = []
    for _, run in groupby(card.lines, key=lambda shown: (shown.opponents.label, shown.side)):
        lines = list(run)
        # With no second line to go on, they follow the pair's number.
        own = room - 4.5 * (len(lines) == 1)
        partner = lines[0].partner  # at an individual, where that matters more
        names = names_within(
            (partner or lines[0].opponents).facts, own - 2 * bool(partner), initials=True
        )
        meetings.append(Meeting(f"with {names or partner.label}" if partner else names, lines))
    return meetings
