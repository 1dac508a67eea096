"""A ladder's recipe as its form shows it, this year and next."""

import datetime
import re
from typing import Any

from django.forms import model_to_dict
from django.utils import timezone

from scoring.models import Ladder

_DAY = datetime.timedelta(days=1)
_YEARS = re.compile(r"\b((?:19|20)\d\d)(?:([-–/])(\d\d))?\b")


def recipe_of(ladder: Ladder) -> dict[str, Any]:
    recipe = model_to_dict(ladder)
    recipe["sessions"] = "tagged" if ladder.tagged_only else "all"
    recipe["place_points"] = ladder.place_points.replace(" ", ", ")
    recipe["regulars"] = list(ladder.tags.filter(session=None).values_list("regular", flat=True))
    if ladder.fewest_follows_best:
        del recipe["fewest_sessions"]
    return recipe


def next_years(ladder: Ladder) -> dict[str, Any]:
    return recipe_of(ladder) | {
        "name": _YEARS.sub(_later_years, ladder.name),
        "first_date": _a_year_on(ladder.first_date),
        "last_date": _a_year_on(ladder.last_date + _DAY) - _DAY,  # so February ends as it should
    }


def lacks_next_year(ladder: Ladder) -> bool:
    if not ladder.is_cup or ladder.first_date > timezone.localdate(timezone=ladder.club.zone):
        return False
    later = ladder.club.ladders.filter(last_date__gte=_a_year_on(ladder.first_date))
    later = later.filter(first_date__gt=ladder.first_date)
    if ladder.honours_name:
        return not later.filter(honours_name__iexact=ladder.honours_name).exists()
    return not later.filter(name=_YEARS.sub(_later_years, ladder.name)).exists()


def _later_years(found: re.Match[str]) -> str:
    first, dash, second = found.groups()
    return str(int(first) + 1) + (f"{dash}{(int(second) + 1) % 100:02}" if dash else "")


def _a_year_on(day: datetime.date) -> datetime.date:
    return datetime.date(day.year + 1, day.month, 1) + (day.day - 1) * _DAY
