"""The ranking for the wall: as few pages as will do, in the largest type that they hold."""

from math import ceil
from typing import Any

from scoring.printing.measure import PORTRAIT_HEIGHT, PORTRAIT_WIDTH, ems, extra_length, leading
from scoring.queries.sheets import RankingList, Sheets, ShownPair

RANKING_ON_ONE_PAGE = 40
_LARGEST, _SMALLEST = 20, 8
_CLOSEST = 1.3  # ems from one row to the next
_HEADINGS, _TITLE, _NOTE, _RULE = 15, 26, 12, 0.5  # heights, in points


def ranking_context(sheets: Sheets) -> dict[str, Any]:
    pages = _pages(sheets.ranking)
    pairs = [pair for listed in sheets.ranking for pair in listed.pairs]
    with_net = bool(sheets.results.net_of)
    # The place and the score grow with the type, and the other figures do not.
    points = 96 + 36 * sheets.results.awards_masterpoints + 116 * with_net
    points += 10 + 36 * sheets.most_stratum_places if sheets.results.facts.strata else 0
    notes = sheets.masterpoint_note, sheets.missing_note, sheets.empty_boards_note
    lines = sum(ceil(len(note) / 135) for note in (*notes, sheets.close_note)) + 2 * with_net
    height = PORTRAIT_HEIGHT + extra_length(sheets.session.club) - _NOTE * lines - 8
    for size in range(_LARGEST, _SMALLEST - 1, -1):
        room = (PORTRAIT_WIDTH - points) / size - 7
        wrapped = sum(_extra_lines(pair, room) > 0 for pair in pairs)
        ems_a_row = min((_ems_a_row(page, height, size, room) for page in pages), default=_CLOSEST)
        # A few long names run on to another line, sooner than shrink everybody's. So do all of
        # them, where the page has the depth.
        if ems_a_row >= _CLOSEST and (wrapped <= max(2, len(pairs) // 5) or ems_a_row >= 2):
            break
    return {"pages": pages, "size": size, "leading": leading(ems_a_row)}


def _pages(lists: list[RankingList]) -> list[list[RankingList]]:
    """A list that would not fit starts a new page, and a long one is shared out evenly."""
    pages: list[list[RankingList]] = []
    for whole in lists:
        length = ceil(len(whole.pairs) / ceil(len(whole.pairs) / RANKING_ON_ONE_PAGE))
        for start in range(0, len(whole.pairs), length):
            title = f"{whole.title}, continued" if whole.title and start else whole.title
            part = RankingList(title, whole.pairs[start : start + length])
            if pages and sum(len(each.pairs) for each in [*pages[-1], part]) <= RANKING_ON_ONE_PAGE:
                pages[-1].append(part)
            else:
                pages.append([part])
    return pages


def _ems_a_row(page: list[RankingList], height: float, size: int, room: float) -> float:
    pairs = [pair for listed in page for pair in listed.pairs]
    height -= sum(_HEADINGS + _TITLE * bool(listed.title) for listed in page) + _RULE * len(pairs)
    return (height / size - 1.1 * sum(_extra_lines(pair, room) for pair in pairs)) / len(pairs)


def _extra_lines(pair: ShownPair, room: float) -> int:
    remarks = [
        "after a penalty of 00.00" * bool(pair.standing.penalty),
        f"more exactly {pair.finer_words}" * bool(pair.finer_words),
        "not ranked" * (not pair.facts.ranked),
    ]
    widths = [ems(player.label) for player in pair.facts.players]
    widths[:-1] = [width + ems(" & ") for width in widths[:-1]]
    if pair.team:  # its players are under its name, in smaller type
        return (
            ceil(ems(pair.team) / room)
            - 1
            + ceil(0.7 * (sum(widths) + ems("".join(remarks))) / room)
        )
    widths.append(0.7 * ems(" ".join(filter(None, remarks))))
    lines, used = 0, 0.0
    for width in filter(None, widths):  # each starts a new line, sooner than be split
        if used and used + width > room:
            lines, used = lines + 1, 0
        lines += ceil(width / room) - 1
        used += width
    return lines
