"""The line through a player's results."""

import datetime
from fractions import Fraction

from scoring.charts.trend import trend


def weekly(*percents):
    first = datetime.date(2026, 1, 6)
    return trend(
        [(first + datetime.timedelta(weeks=n), Fraction(each)) for n, each in enumerate(percents)]
    )


def test_nine_results_are_joined_dot_to_dot():
    chart = weekly(40, 45, 50, 55, 60, 55, 50, 45, 40)
    assert [start for start, _ in chart.steps] == chart.dots[:-1]


def test_from_ten_results_the_line_averages_the_last_five():
    chart = weekly(40, 40, 40, 40, 40, 60, 60, 60, 60, 60)
    means = weekly(40, 44, 48, 52, 56, 60)
    assert [point.y for point in chart.form] == [dot.y for dot in means.dots]


def test_each_average_stands_at_the_last_of_its_five():
    chart = weekly(*range(45, 55))
    assert [start.x for start, _ in chart.steps] == [dot.x for dot in chart.dots[4:-1]]
