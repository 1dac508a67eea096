import calendar
from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from scoring.queries.archive import Holdings

MOST_EVENTS = 40  # imported files may give every session a title of its own


class ArchiveFilter(forms.Form):
    """Offers only what the club has played."""

    def __init__(self, query: QueryDict, holdings: Holdings) -> None:
        super().__init__(query)
        events = [
            title
            for position, title in enumerate(holdings.events)
            if position < MOST_EVENTS or title == query.get("event")
        ]
        days = [(day, calendar.day_name[day - 1]) for day in holdings.weekdays]
        self._offer("event", "All events", [(e, e) for e in sorted(events, key=str.casefold)])
        self._offer("weekday", "Any day", days)
        self._offer("year", "Any year", [(year, str(year)) for year in holdings.years])

    def _offer(self, name: str, unset: str, choices: Sequence[tuple[object, str]]) -> None:
        """A lone choice would narrow nothing, so it is shown only to an address that names it."""
        if len(choices) > 1 or self.data.get(name):
            self.fields[name] = forms.ChoiceField(
                label=name.capitalize(),
                choices=[("", unset), *choices],
                required=False,
                error_messages={"invalid_choice": f"No published session has that {name}."},
            )

    @property
    def is_used(self) -> bool:
        return any(self.data.get(name) for name in self.fields)
