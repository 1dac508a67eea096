"""PDFs made in advance: what the first reader pays, and what the scorer does."""

from contextlib import suppress
from pathlib import Path
from statistics import median, quantiles
from time import monotonic, sleep

from tests.benchmarks.ratios import Ratio
from tests.benchmarks.sites import site
from tests.benchmarks.stock import CLUB_NIGHT, CONGRESS


def _is_printing(server):
    """Its only child is the printer, which ends when nothing is due. Only Linux says."""
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            if f"\nPPid:\t{server.process.pid}\n" in status.read_text():
                return True
    return False


def _saves_for(running, seconds):
    """Those made while the server printed, and the rest. A slow machine gets longer."""
    times, end = {True: [], False: []}, monotonic() + seconds
    while monotonic() < end:
        sleep(0.02)
        if is_printing := _is_printing(running.server):
            end = max(end, monotonic() + 5)
        times[is_printing].append(running.save())
    return times[True], times[False]


def _first_and_second(browser, session, kind):
    for _ in range(30):  # so that both follow a request, on a thread that has the database open
        browser.ask(session)
    path = f"{session}print/{kind}.pdf"
    first, second = browser.ask(path), browser.ask(path)
    assert first.content.startswith(b"%PDF"), "The server cannot make PDFs."
    return first.seconds, second.seconds


def ready():
    """A PDF first asked for some time after publishing, beside the same PDF asked for again"""
    for size, count, seconds in ((CLUB_NIGHT, 5, 20), (CONGRESS, 3, 60)):
        with site(size=size, sessions=count + 1, ready_pdfs="on") as running:
            sessions = [f"{running.paths['club']}sessions/{n + 2}/" for n in range(count)]
            for session in (running.session, *sessions):
                assert running.director.post(f"{session}desk/unpublish/").status == 302
            for session in sessions:
                assert running.director.post(f"{session}desk/publish/").status == 302
            during, idle = _saves_for(running, seconds)  # in the one that is still a draft
            for kind in ("ranking", "recap"):
                turns = [_first_and_second(running.public, each, kind) for each in sessions]
                yield Ratio(f"First {kind} PDF, {size}", *map(median, zip(*turns, strict=True)), 2)
            if during:
                slow = (quantiles(times, n=20)[-1] for times in (during, idle))
                yield Ratio(f"Save meanwhile, 95th percentile, {size}", *slow, 2)
