from scoring.models import CombinedEvent
from scoring.printing.page import page_html
from scoring.queries.combined.table import event_table

MOST_COLUMNS = 5  # with more sessions, their scores go under the names


def combined_html(event: CombinedEvent, notice: str = "") -> str:
    table = event_table(event)
    context = {"event": event, "table": table, "size": 11, "leading": 170}
    context["has_columns"] = len(table.columns) <= MOST_COLUMNS
    return page_html("combined", event.club, event.name, notice, context)
