"""A ladder of five years' weekly sessions."""

import re

from tests.benchmarks.ratios import Ratio, side_by_side
from tests.benchmarks.request_rows import seconds_for
from tests.benchmarks.sites import site
from tests.page_weight import LIMIT, downloads

WEEKS = 260


def ladder():
    """A five-year ladder's later views, beside an unchanged ranking; and its weight"""
    with site(sessions=WEEKS, season=WEEKS) as running:
        path, public = running.paths["ladder"], running.public
        page = public.ask(path).content
        assert f"From {WEEKS} published".encode() in page
        for who, browser, times in (("", public, 200), (", logged in", running.staff, 40)):
            sides = (seconds_for(browser, each) for each in (path, running.session))
            yield Ratio(f"Five-year ladder, later views{who}", *side_by_side(*sides, times), 2)

        sizes = downloads(lambda each: public.ask(each).body, path)
        yield Ratio("Weight of the five-year ladder", sum(sizes.values()), LIMIT, 1, "kB")
        yield Ratio("Its page alone, uncompressed", len(page), LIMIT, 1, "kB")

        scores = path + re.search(r'"(scores/\w+/)"', page.decode())[1]
        sides = (seconds_for(public, each) for each in (scores, running.paths["player"]))
        yield Ratio("One row's scores / a player's page", *side_by_side(*sides, 10))

        def first(address):
            return lambda: running.after_a_change(address).seconds

        views = first(path), first(running.session)
        yield Ratio("Its first view / a ranking's", *side_by_side(*views, 10))
        pdfs = first(f"{path}print/ladder.pdf"), first(f"{running.session}print/ranking.pdf")
        yield Ratio("Its first PDF / a ranking's", *side_by_side(*pdfs, 3, 1))
