"""Who waits for a PDF, and for how long.

Staff and the public each have a queue and a printer of their own, so neither waits for the other.
A job goes on when its request stops waiting, and the next request finds the PDF ready.
"""

import hashlib
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future

from django.core.cache import cache

from scoring.printing.pdf import PdfFailed, PdfUnavailable, Printer

MOST_WAITING = 4  # requests in each queue; `serve` has threads to spare beyond both
MOST_JOBS = 4
SECONDS_TO_WAIT = 50  # proxies commonly give up at 60
SECONDS_BEFORE_ANOTHER_TRY = 120
_FAILED = b""

logger = logging.getLogger(__name__)


class Busy(Exception):
    """Ask again shortly."""


class PrintQueue:
    def __init__(self, printer: Printer, seconds_to_wait: float = SECONDS_TO_WAIT) -> None:
        self.printer, self.seconds_to_wait = printer, seconds_to_wait
        self._places = threading.Semaphore(MOST_WAITING)
        self._jobs: dict[str, Future[bytes]] = {}
        self._admitting, self._printing = threading.Lock(), threading.Lock()

    def pdf(self, html: Callable[[], str]) -> bytes:
        """`html` is called only once there is room, since a long sheet's HTML is work too."""
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            with self._admitting:
                job = self._job(html())
            return job.result(self.seconds_to_wait)
        except TimeoutError:
            raise Busy from None
        finally:
            self._places.release()

    def _job(self, html: str) -> Future[bytes]:
        # By the HTML itself, so that nobody gets a PDF of anything that they were not shown.
        key = "pdf:" + hashlib.sha256(html.encode(errors="replace")).hexdigest()
        if under_way := self._jobs.get(key):
            return under_way
        job: Future[bytes] = Future()
        if (kept := cache.get(key)) == _FAILED:
            raise PdfFailed
        if kept:
            job.set_result(kept)
        elif len(self._jobs) >= MOST_JOBS:
            raise Busy
        else:
            self._jobs[key] = job
            # A pool's threads would hold up the server's exit until the last sheet was done.
            threading.Thread(target=self._print, args=[key, html, job], daemon=True).start()
        return job

    def _print(self, key: str, html: str, job: Future[bytes]) -> None:
        try:
            with self._printing:
                pdf = cache.get(key) or self.printer.to_pdf(html)  # the other queue may have it
                cache.set(key, pdf)
        except Exception as error:
            if not isinstance(error, PdfUnavailable):
                logger.error("A PDF was not made: its process failed or ran out of time.")
                cache.set(key, _FAILED, SECONDS_BEFORE_ANOTHER_TRY)
            del self._jobs[key]
            job.set_exception(error)
        else:
            del self._jobs[key]
            job.set_result(pdf)


for_staff = PrintQueue(Printer())
for_the_public = PrintQueue(Printer())
