"""The cards that players scan, two to a page."""

from collections.abc import Sequence
from typing import Any

from scoring.models import Club, TableCard
from scoring.printing.page import page_html
from scoring.printing.qr_code import qr_code

_LONG_ADDRESS = 26  # letters that fit one line of large type


def card_face(card: TableCard, site: str) -> dict[str, Any]:
    # Typed without a scheme, a browser tries both, and an https site sends plain http on.
    typed = f"{site.partition('://')[2]}/t"
    return {
        "card": card,
        "qr_code": qr_code(site + card.get_absolute_url()),
        "typed": typed,
        "is_long": len(typed) > _LONG_ADDRESS,
    }


def cards_html(club: Club, cards: Sequence[TableCard], site: str, notice: str = "") -> str:
    faces = [card_face(card, site) for card in cards]
    pages = [faces[start : start + 2] for start in range(0, len(faces), 2)]
    return page_html("qr-table-cards", club, "QR table cards", notice, {"pages": pages})
