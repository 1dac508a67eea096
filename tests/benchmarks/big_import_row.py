"""What the largest import costs a scorer at another club."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from statistics import median
from string import ascii_uppercase
from time import sleep

from scoring.bridge.engine import score_session
from scoring.bridge.facts import MAX_RESULTS
from scoring.bridge.movements.mitchell import mitchell
from scoring.demo.made_up_sessions import made_up_session
from scoring.formats.writing import EXPORTS
from tests.benchmarks.ratios import Ratio
from tests.benchmarks.sites import site
from tests.benchmarks.stock import LAST_NIGHT

_PAGE = "/clubs/riverside-1/import/"
_SAVES_ALONE = 60
_SAVES_AFTERWARDS = 150  # since the work puts off a garbage collection


def largest_file():
    """At every limit at once: 1,000 named pairs, 200 boards and 100,000 results."""
    facts = made_up_session(dict.fromkeys(ascii_uppercase[:20], mitchell(25, 25, 8)), Random(0))
    assert len(facts.lines) == MAX_RESULTS
    results = score_session(replace(facts, title="Marathon", date=LAST_NIGHT.replace(day=20)))
    return EXPORTS["csv"].write(results, "Riverside").data


def _preview(director, data):
    """Returns the fields of the form that imports it."""
    director.upload(_PAGE, "files", "marathon.csv", data)
    page = director.get(_PAGE).text
    assert "100000 results" in page.replace(",", "")
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))


def _import(director, fields):
    answer = director.post(_PAGE, **fields, publish="on")
    assert "1 file imported" in director.get(answer.headers["Location"]).text


def _save(running):
    sleep(0.02)  # far shorter than any wait that could miss the target, so that none is missed
    return running.save()


def _slowest_save_during(running, work, *arguments):
    with ThreadPoolExecutor(1) as other_club:
        job, slowest = other_club.submit(work, running.director, *arguments), 0
        while not job.done():
            slowest = max(slowest, _save(running))
    return max(slowest, *(_save(running) for _ in range(_SAVES_AFTERWARDS))), job.result()


def bigimport():
    """The slowest save while another club takes in 100,000 results, beside a save alone"""
    data = largest_file()
    with site(clubs=2) as running:
        alone = [_save(running) for _ in range(_SAVES_ALONE)]
        previewing, fields = _slowest_save_during(running, _preview, data)
        importing, _ = _slowest_save_during(running, _import, fields)
        alone += [_save(running) for _ in range(_SAVES_ALONE)]
    yield Ratio("Slowest save during a preview of 100,000 results", previewing, median(alone), 50)
    yield Ratio("Slowest save during their import", importing, median(alone), 50)
