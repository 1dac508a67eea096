from django.template.loader import render_to_string

from scoring.models import Ladder
from scoring.queries.ladders import ladder_table, method_words


def ladder_html(ladder: Ladder, notice: str = "") -> str:
    context = {"club": ladder.club, "ladder": ladder, "notice": notice, "size": 11, "spacing": 1}
    return render_to_string(
        "print/ladder.html",
        {**context, "table": ladder_table(ladder), "method": method_words(ladder)},
    )
