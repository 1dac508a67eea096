from typing import Any

from scoring.forms.base import Form, date_field


class PeriodForm(Form):
    """Both days are included, and an empty one sets no limit.

    The browser limits the year that is typed. An address may hold any, since a period stores
    nothing, and a session may have been stored with any year.
    """

    first_day = date_field("From", required=False, validators=())
    last_day = date_field("To", required=False, validators=())

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first_day"), self.cleaned_data.get("last_day")
        if first and last and last < first:
            self.add_error("last_day", "The period ends before it starts.")
        return self.cleaned_data
