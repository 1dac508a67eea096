"""What every sheet has at its head."""

from typing import Any

from django.template.loader import render_to_string

from scoring.models import Club
from scoring.printing.measure import ems
from scoring.queries.identity import badge_address, on_paper


def page_html(kind: str, club: Club, title: str, notice: str, context: dict[str, Any]) -> str:
    """With a `notice`, it is for a browser to print."""
    width, identity = ems(title), on_paper(club)
    head = {
        "club": club,
        "title": title,
        "title_length": "longest" if width > 21 else "long" if width > 14 else "",
        "notice": notice,
        "colour": identity.colour,
        # A browser's policy bars a picture inside the page, and the PDF's process fetches none.
        "badge": badge_address(club, "png") if notice and identity.badge else identity.badge,
    }
    return render_to_string(f"print/{kind}.html", head | context)
