"""A Swiss round's draw, in type as large as one page allows."""

from scoring.models import ClubSession
from scoring.printing.measure import PORTRAIT_HEIGHT, leading
from scoring.printing.page import page_html
from scoring.queries.events.draw_sheet import DrawSheet

SMALLEST_TYPE, LARGEST_TYPE = 10, 14
_HEADINGS, _A_NOTE = 30, 20  # in points


def draw_html(session: ClubSession, draw: DrawSheet, notice: str = "") -> str:
    lines = sum(len(row.sittings) or 1 for row in draw.rows)
    room = (PORTRAIT_HEIGHT - _HEADINGS - _A_NOTE * len(draw.halves)) / lines
    size = max(SMALLEST_TYPE, min(LARGEST_TYPE, int(room / 1.6)))
    sheet = {"title": f"Round {draw.number} draw", "is_stationery": True}
    context = {"session": session, "sheet": sheet, "draw": draw}
    context |= {"size": size, "leading": leading(room / size - 0.1)}
    return page_html("draw", session.club, session.title, notice, context)
