"""What a PDF costs, and what it costs the scorer."""

import html
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import quantiles
from time import perf_counter, sleep

from scoring.bridge.engine import score_session
from scoring.bridge.figures import fixed, short
from tests.benchmarks.ratios import Ratio, side_by_side
from tests.benchmarks.sites import Browser, site
from tests.benchmarks.stock import CLUB_NIGHT, CONGRESS, facts_of

# A fixed layout with no rules or shading is the quickest table that WeasyPrint makes.
_PLAIN_STYLE = """
@page { size: A4 landscape; margin: 1cm }
table { table-layout: fixed; width: 100%; font: 7pt sans-serif; white-space: nowrap }
th:nth-child(2) { width: 18em }
"""
_READERS, _SPELLS, _SAVES_A_SPELL = 2, 4, 60


def plain_table(size):
    results = score_session(facts_of(size))
    headings = ["Pair", "Names", *results.by_board, "Total", "%", "Place"]
    rows = []
    for pair in results.facts.pairs:
        standing = results.standing_of[pair.key]
        cells = [results.facts.label(pair.key), html.escape(pair.names)]
        cells += [short(line.points(side)) for line, side in results.by_pair[pair.key].values()]
        cells += [fixed(standing.total), fixed(standing.percent), standing.place_words]
        rows.append(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    return f"<style>{_PLAIN_STYLE}</style><table><thead><tr>{head}</thead>{''.join(rows)}</table>"


def _weasyprint_alone(markup):
    from weasyprint import HTML  # the other rows run without Pango

    start = perf_counter()
    HTML(string=markup).write_pdf()
    return perf_counter() - start


def _pdf_seconds(answer):
    assert answer.content.startswith(b"%PDF"), "The server cannot make PDFs."
    return answer.seconds


def _new_recap_pdf(running):
    return _pdf_seconds(running.after_a_change(f"{running.session}print/recap.pdf"))


def pdf():
    """A new recap PDF, beside WeasyPrint alone on a plain table of that size"""
    for size, times in ((CLUB_NIGHT, 5), (CONGRESS, 2)):
        with site(size=size) as running:
            # Each side loads WeasyPrint and its fonts before the clock starts.
            running.public.ask(f"{running.session}print/ranking.pdf")
            _weasyprint_alone("<p>Recap")
            sides = partial(_new_recap_pdf, running), partial(_weasyprint_alone, plain_table(size))
            yield Ratio(f"New recap PDF, {size}", *side_by_side(*sides, times, 0), 1.3)


def _spell_of_saves(running):
    for _ in range(_SAVES_A_SPELL):
        sleep(0.02)  # so that a spell covers every stage of making a PDF
        yield running.save()


def _keep_printing(running, finished):
    """The saves keep the session changing, so each PDF is a new one."""
    reader = Browser(running.server)
    for _ in range(10_000):
        _pdf_seconds(reader.ask(f"{running.session}print/recap.pdf"))
        if finished.is_set():
            return


def busy():
    """A save while the public asks for new PDFs, beside a save on an idle server"""
    with site() as running, ThreadPoolExecutor(_READERS) as readers:
        _new_recap_pdf(running)
        idle, during = [], []
        for _ in range(_SPELLS):
            idle += _spell_of_saves(running)
            running.save()
            finished = threading.Event()
            jobs = [readers.submit(_keep_printing, running, finished) for _ in range(_READERS)]
            try:
                during += _spell_of_saves(running)
            finally:
                finished.set()
            for job in jobs:
                job.result()
        slow = (quantiles(times, n=20)[-1] for times in (during, idle))
        yield Ratio("Save during PDFs, 95th percentile", *slow, 2)
