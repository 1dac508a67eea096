import datetime

import pytest

from scoring.bridge.refusal import Refusal
from scoring.formats.dates import parse_date


@pytest.mark.parametrize(
    "text",
    [
        "2021-09-21",
        "2021/9/21",
        "20210921",
        "2021-09-21T19:30:00Z",
        "21/09/2021",
        "9/21/2021 7:30 PM",
        "21.09.21",
        "21-Sep-21",
        "Sept. 21, 2021",
        "Tuesday, 21st of September 2021",
        "44460",
    ],
)
def test_spellings(text):
    assert parse_date(text) == datetime.date(2021, 9, 21)


def test_an_ambiguous_date_names_both_readings_and_the_fix():
    with pytest.raises(Refusal, match=r"4 March 2025 or 3 April 2025.*--date"):
        parse_date("03/04/2025")
    with pytest.raises(Refusal, match="25 September 2023 or 23 September 2025"):
        parse_date("25-09-23")


def test_what_settles_the_order():
    assert parse_date("03/04/2025", day_first=True) == datetime.date(2025, 4, 3)
    assert parse_date("03.04.2025") == datetime.date(2025, 4, 3)
    assert parse_date("04/04/2025") == datetime.date(2025, 4, 4)


@pytest.mark.parametrize("text", ["Tuesday", "31/02/2025", "2025-13-01", "21 September", "2021"])
def test_not_dates(text):
    with pytest.raises(Refusal, match="is not a date"):
        parse_date(text)
