from django.template.loader import render_to_string

from scoring.models import Ladder
from scoring.queries.ladders import ladder_summary, ladder_table

MOST_SCORES = 6_000  # about ten pages of them


def ladder_html(ladder: Ladder, notice: str = "") -> str:
    table, method = ladder_summary(ladder)
    if with_scores := sum(row.played for row in table.rows) <= MOST_SCORES:
        table = ladder_table(ladder)
    context = {"club": ladder.club, "ladder": ladder, "notice": notice, "size": 11, "spacing": 1}
    context |= {"table": table, "method": method, "with_scores": with_scores}
    return render_to_string("print/ladder.html", context)
