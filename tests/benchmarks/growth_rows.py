"""The same work with much more data."""

import re

from scoring.bridge.engine import score_session
from scoring.formats.writing import EXPORTS
from tests.benchmarks.ratios import Ratio, side_by_side
from tests.benchmarks.request_rows import seconds_for
from tests.benchmarks.sites import site
from tests.benchmarks.stock import CLUB_NIGHT, CONGRESS, SEASON, facts_of

_IMPORTS = 3


def _importer(running, size):
    nights = (score_session(facts_of(size, weeks)) for weeks in range(_IMPORTS + 1))
    files = [EXPORTS["usebio"].write(results, "Riverside").data for results in nights]
    return lambda: running.import_file("results.xml", files.pop())


def congress():
    """Import, save, recap and memory at the congress, beside the club night"""
    with site(sessions=0) as large, site(sessions=0) as small:
        at_start = large.peak_memory(), small.peak_memory()
        importers = _importer(large, CONGRESS), _importer(small, CLUB_NIGHT)
        yield Ratio("Congress / club night: import", *side_by_side(*importers, _IMPORTS, 1), 12)
        for running in (large, small):
            listing = running.public.ask(running.paths["club"]).content.decode()
            running.score(re.search(r"/clubs/\w+/sessions/\d+/", listing)[0])
        yield Ratio("Congress / club night: save", *side_by_side(large.save, small.save, 40), 12)
        recaps = side_by_side(large.new_recap, small.new_recap, 10)
        yield Ratio("Congress / club night: recap", *recaps, 12)
        if all(at_start):
            peaks = large.peak_memory(), small.peak_memory()
            yield Ratio("Congress / club night: peak memory", *peaks, 12, "MB")
            grown = (peak - start for peak, start in zip(peaks, at_start, strict=True))
            yield Ratio("Congress / club night: memory added since the start", *grown, 12, "MB")


def _pages(label, large, small, limit):
    for page in ("club", "player", "ladder"):
        # A later view of a ladder is kept, and would not show what working it out costs.
        sides = [
            each.new_ladder if page == "ladder" else seconds_for(each.public, each.paths[page])
            for each in (large, small)
        ]
        yield Ratio(f"{label}: {page} page", *side_by_side(*sides, 20), limit)


def history():
    """Club, player and ladder pages with 2,500 sessions stored, beside 50"""
    with site(sessions=2_500) as large, site(sessions=SEASON) as small:
        yield from _pages("2,500 sessions / 50", large, small, 2)


def clubs():
    """1,000 clubs of two sessions each in one database, beside one such club"""
    with site(sessions=2, clubs=1_000) as large, site(sessions=2) as small:
        yield Ratio("1,000 clubs / one: save", *side_by_side(large.save, small.save, 60))
        yield Ratio("1,000 clubs / one: recap", *side_by_side(large.new_recap, small.new_recap, 20))
        yield from _pages("1,000 clubs / one", large, small, None)
