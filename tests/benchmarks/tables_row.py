"""A congress that scores on phones: every table polls, and all finish a round in one minute."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter, sleep
from urllib.parse import urlsplit

from tests import servers
from tests.benchmarks.ratios import Ratio, side_by_side
from tests.benchmarks.sites import Timed, site
from tests.benchmarks.stock import CONGRESS

MINUTE = 60
_PAGE_SCRIPT = Path(__file__).parents[2] / "static/js/live/table/main.js"
_CONTRACTS = ("1NT", "2H", "2SX", "3C", "3NT", "4S", "4HX", "5D")
_SECONDS_BETWEEN_SAVES = MINUTE / (140 * 3)
_TABLES_ALONE = 10  # before the minute, and as many after it


def poll_seconds():
    return int(re.search(r"POLL_MS = ([\d_]+)", _PAGE_SCRIPT.read_text())[1]) / 1000


class Phone:
    """Asks what the table's page asks, on a connection of its own."""

    def __init__(self, server, path, chance):
        self.connection = HTTPConnection(urlsplit(server.url).netloc, timeout=servers.PATIENCE)
        self.path, self.chance, self.ids = path, chance, count()
        self.etag, self.device = "", f"{chance.getrandbits(128):032x}"
        self.poll()

    def ask(self, address, posted=None, status=(200,), **headers):
        headers |= {"Accept-Encoding": "gzip", "Content-Type": "application/json"}
        body, start = posted and json.dumps(posted).encode(), perf_counter()
        while True:
            self.connection.request("POST" if posted else "GET", address, body, headers)
            self.response = self.connection.getresponse()
            answer = self.response.read()
            # A server that is behind turns a save away. It is sent again, with the clock running.
            if self.response.status != 503 or perf_counter() - start > 5 * MINUTE:
                break
            sleep(poll_seconds())
        assert self.response.status in status, f"{address} answered {self.response.status}"
        return Timed(perf_counter() - start, answer)

    def poll(self, status=(200, 304)):
        headers = {"If-None-Match": self.etag}
        answer = self.ask(f"{self.path}state.json", status=status, **headers)
        if self.response.status == 200:
            self.etag, self.state = self.response.headers["ETag"], json.loads(answer.content)
        return answer.seconds

    def join(self):
        """Returns the boards of the round that it is now in."""
        self.poll()
        self.joined = {key: self.state[key] for key in ("session", "round")}
        self.joined["device"] = self.device
        self.ask(f"{self.path}join/", self.joined)
        return [board["number"] for board in self.state["boards"] if not board["entered"]]

    def save(self, board):
        """Only the save is timed. The page then asks for its state, and how the board went."""
        sent = self.joined | {"id": f"{self.device}-{next(self.ids)}", "board": board}
        sent |= {"contract": self.chance.choice(_CONTRACTS), "by": self.chance.choice("NESW")}
        answer = self.ask(f"{self.path}results/", sent | {"tricks": self.chance.randint(6, 12)})
        self.poll(status=[200])  # a result that changed nothing would have been a 304
        self.ask(f"{self.path}board/", self.joined | {"board": board})
        return answer.seconds

    def play_the_minute(self, boards, start, interval):
        first_poll = self.chance.uniform(0, interval)
        polls = [(first_poll + turn * interval, None) for turn in range(int(MINUTE / interval))]
        saves = zip(sorted(self.chance.uniform(0, MINUTE) for _ in boards), boards, strict=True)
        times = []
        for moment, board in sorted([*polls, *saves], key=lambda event: event[0]):
            sleep(max(start + moment - perf_counter(), 0))
            if board:
                times.append(self.save(board))
            else:
                self.poll()
        return times


def _alone(phones):
    """At the minute's own pace: a processor that never rests runs the same code faster."""
    times = []
    for phone in phones:
        for board in phone.join():
            sleep(_SECONDS_BETWEEN_SAVES)
            times.append(phone.save(board))
    return times


def tables():
    """140 tables poll, and each sends a round's results within a minute"""
    with site(size=CONGRESS, sessions=0, live=True) as running:
        paths = running.paths["tables"]
        phones = [Phone(running.server, path, Random(seed)) for seed, path in enumerate(paths)]
        phone, plain = phones[0], "/baseline/bytes/1/state/"
        (running.folder / "state").write_bytes(b" ")
        polls = side_by_side(
            lambda: phone.poll(status=[304]), lambda: phone.ask(plain).seconds, 300
        )
        yield Ratio("An unchanged poll", *polls, 1.5)

        alone = _alone(phones[:_TABLES_ALONE])
        rounds = [phone.join() for phone in phones]
        start, interval = perf_counter() + 1, poll_seconds()
        with ThreadPoolExecutor(len(phones)) as pool:
            jobs = [
                pool.submit(phone.play_the_minute, boards, start, interval)
                for phone, boards in zip(phones, rounds, strict=True)
            ]
        saves = [seconds for job in jobs for seconds in job.result()]
        alone += _alone(phones[-_TABLES_ALONE:])
        work = f"{len(saves)} saves from {len(phones)} tables, 95th percentile"
        yield Ratio(work, quantiles(saves, n=20)[-1], median(alone), 3)
