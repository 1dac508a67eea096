"""One request of ours beside its plain Django equivalent."""

from functools import partial
from itertools import count

from tests.benchmarks.ratios import Ratio, side_by_side
from tests.benchmarks.sites import site
from tests.benchmarks.stock import CLUB_NIGHT, CONGRESS
from tests.page_weight import LIMIT, downloads, result_pages


def seconds_for(browser, path):
    return lambda: browser.ask(path).seconds


def _update_one_row(running, numbers):
    return running.staff.ask("/baseline/update/1/", {"name": f"Ladder {next(numbers)}"}).seconds


def save():
    """A save, beside a logged-in POST that updates one row"""
    for size, times, limit in ((CLUB_NIGHT, 300, 2.5), (CONGRESS, 60, 8)):
        with site(size=size) as running:
            baseline = partial(_update_one_row, running, count())
            yield Ratio(f"Save, {size}", *side_by_side(running.save, baseline, times, 10), limit)


def recap():
    """The first view after a change, beside django-tables2 as shipped"""
    for size, times in ((CLUB_NIGHT, 20), (CONGRESS, 5)):
        with site(size=size) as running:
            stock = seconds_for(running.public, f"/baseline{running.session}recap/")
            yield Ratio(f"Recap, {size}", *side_by_side(running.new_recap, stock, times), 1 / 1.5)


def unchanged():
    """A published page or PDF, beside a view that reads one row and returns the same bytes"""
    pages = {"ranking": "", "recap": "recap/", "PDF": "print/ranking.pdf"}
    for size in (CLUB_NIGHT, CONGRESS):
        with site(size=size) as running:
            for name, ending in pages.items():
                path, plain = running.session + ending, f"/baseline/bytes/1/{name}/"
                (running.folder / name).write_bytes(running.public.ask(path).body)
                assert running.public.ask(plain).body == running.public.ask(path).body
                sides = (seconds_for(running.public, each) for each in (path, plain))
                yield Ratio(f"Unchanged {name}, {size}", *side_by_side(*sides, 200), 1.5)


def weight():
    """Each result page with its assets, compressed, beside 100 kB"""
    for size in (CLUB_NIGHT, CONGRESS):
        with site(size=size) as running:
            for name, page in result_pages(running.session, running.paths["pair"]).items():
                sizes = downloads(lambda path: running.public.ask(path).body, page)
                yield Ratio(f"Weight of the {name}, {size}", sum(sizes.values()), LIMIT, 1, "kB")
