from scoring.models import Ladder
from scoring.printing.page import page_html
from scoring.queries.ladders import ladder_summary, ladder_table, unplaced_heading

MOST_SCORES = 6_000  # about ten pages of them
LONGEST_FOOTNOTE = 170  # letters of method that leave the footer room for the rest


def ladder_html(ladder: Ladder, notice: str = "") -> str:
    table, method = ladder_summary(ladder)
    if with_scores := sum(row.played for row in table.rows) <= MOST_SCORES:
        table = ladder_table(ladder)
    context = {"ladder": ladder, "size": 11, "leading": 170, "unplaced": unplaced_heading(ladder)}
    context |= {"table": table, "method": method, "with_scores": with_scores}
    context["is_long"] = len(method) > LONGEST_FOOTNOTE
    return page_html("ladder", ladder.club, ladder.name, notice, context)
