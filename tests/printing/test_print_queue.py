"""The queues, with a printer that works only when told to."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scoring.printing import print_queue
from scoring.printing.pdf import PdfFailed
from scoring.printing.print_queue import MOST_JOBS, MOST_WAITING, Busy, PrintQueue
from tests.pages import pdf_text


class HeldPrinter:
    def __init__(self):
        self.go, self.printed, self.fails = threading.Event(), [], False

    def to_pdf(self, html):
        self.go.wait(60)
        self.printed.append(html)
        if self.fails:
            raise PdfFailed
        return f"PDF of {html}".encode()


@pytest.fixture
def printer():
    return HeldPrinter()


@pytest.fixture
def queue(printer, monkeypatch):
    queue = PrintQueue(printer)
    monkeypatch.setattr(print_queue, "for_the_public", queue)
    yield queue
    printer.go.set()
    for job in list(queue._jobs.values()):
        job.exception()


def test_the_same_sheet_is_one_job_and_only_a_few_wait_for_it(queue, printer):
    arrived = threading.Semaphore(0)

    def html():
        arrived.release()
        return "recap"

    with ThreadPoolExecutor(MOST_WAITING) as threads:
        waiting = [threads.submit(queue.pdf, html) for _ in range(MOST_WAITING)]
        for _ in waiting:
            arrived.acquire()
        with pytest.raises(Busy):
            queue.pdf(lambda: pytest.fail("Its HTML was made though there was no room."))
        printer.go.set()
    assert {each.result() for each in waiting} == {queue.pdf(html)} == {b"PDF of recap"}
    assert printer.printed == ["recap"]


def test_jobs_outlast_their_requests_but_are_few(queue, printer):
    queue.seconds_to_wait = 0
    sheets = [f"sheet {number}" for number in range(MOST_JOBS + 3)]
    for sheet in sheets:
        with pytest.raises(Busy):
            queue.pdf(sheet.__str__)
    queue.seconds_to_wait = 60
    printer.go.set()
    for sheet in sheets[:MOST_JOBS]:
        assert queue.pdf(sheet.__str__) == f"PDF of {sheet}".encode()
    assert sorted(printer.printed) == sheets[:MOST_JOBS]


def test_the_public_is_asked_to_wait_while_staff_print(client, as_scorer, howell, queue, printer):
    queue.seconds_to_wait = 0
    address = howell.url("sheet", "ranking")
    busy = client.get(address)
    assert (busy.status_code, busy["Refresh"], busy["Retry-After"]) == (503, "5", "5")
    assert "Your PDF is on its way" in busy.text
    assert "72.50%" in pdf_text(as_scorer.get(address))

    queue.seconds_to_wait = 60
    printer.go.set()
    assert client.get(address)["Content-Type"] == "application/pdf"


def test_a_failed_sheet_goes_to_the_browser_and_is_not_tried_at_once(
    client, howell, queue, printer
):
    printer.fails = True
    printer.go.set()
    for _ in range(2):
        page = client.get(howell.url("sheet", "ranking"))
        assert (page.status_code, page.has_header("Refresh")) == (503, False)
        assert "Print this from your browser" in page.text
        assert "72.50%" in page.text
    assert len(printer.printed) == 1
