"""A room of phones that all send at once, and what that costs another club."""

import multiprocessing
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from statistics import quantiles
from time import perf_counter, sleep
from urllib.parse import urlsplit

from tests.benchmarks.ratios import Ratio, side_by_side
from tests.benchmarks.request_rows import seconds_for
from tests.benchmarks.sites import Browser, site
from tests.benchmarks.stock import CONGRESS

PHONES, IDLE_CONNECTIONS, _BURSTS = 60, 400, 5
_OTHER_CLUBS_PAGE = "/clubs/riverside-1/sessions/2/"


def _slowest(phones, requests):
    """From the moment that the first is sent, to the last answer."""
    start = perf_counter()
    for phone, request in zip(phones, requests, strict=True):
        phone.send(*request)
    with ThreadPoolExecutor(2) as pool:  # so that an unread answer holds nothing up
        list(pool.map(Browser.receive, phones))
    return perf_counter() - start


def _keep_reading(server, wanted, times):
    """In a process of its own, so that sending the burst does not slow its clock."""
    reader = Browser(server)
    while wanted.wait():
        times.put(reader.ask(_OTHER_CLUBS_PAGE).seconds)
        sleep(0.01)


def _drained(times):
    sleep(0.1)
    return [times.get() for _ in range(times.qsize())]


def burst():
    """60 saves at once at the congress, and another club's cached page meanwhile"""
    with site(size=CONGRESS, clubs=2) as running:
        phones = [Browser(running.server, running.director.cookies) for _ in range(PHONES)]
        numbers = count()

        def saves():
            return _slowest(phones, running.scorer.different_lines(PHONES))

        def updates():
            names = (f"Ladder {next(numbers)}" for _ in phones)
            return _slowest(phones, [("/baseline/update/1/", {"name": name}) for name in names])

        yield Ratio("60 saves at once, the slowest", *side_by_side(saves, updates, _BURSTS, 1), 8)

        forking = multiprocessing.get_context("fork")
        wanted, times = forking.Event(), forking.Queue()
        reader = forking.Process(target=_keep_reading, args=[running.server, wanted, times])
        running.public.ask(_OTHER_CLUBS_PAGE)
        reader.start()
        idle, during = [], []
        try:
            for _ in range(_BURSTS):
                requests = running.scorer.different_lines(PHONES)
                for spell, work in ((idle, None), (during, requests)):
                    wanted.set()
                    _slowest(phones, work) if work else sleep(0.6)
                    wanted.clear()
                    spell += _drained(times)
        finally:
            reader.kill()
        slow = (quantiles(each, n=20)[-1] for each in (during, idle))
        yield Ratio("Another club's page meanwhile, 95th percentile", *slow, 20)


def crowd():
    """A published page with 400 idle connections open, beside the same with none"""
    with site() as crowded, site() as quiet, ExitStack() as phones:
        address = urlsplit(crowded.server.url)
        for _ in range(IDLE_CONNECTIONS):
            phones.enter_context(socket.create_connection((address.hostname, address.port)))
        sides = (seconds_for(each.public, each.session) for each in (crowded, quiet))
        yield Ratio("Ranking with 400 idle connections", *side_by_side(*sides, 200), 5)
