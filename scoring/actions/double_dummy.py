"""Works out the double-dummy tables that a file did not give.

The queue is the database itself: any deal with no table is waiting. So a restart loses nothing,
and deals that another process stored are found at the next look.
"""

import logging
import re
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path

from django.db import connection, transaction

from scoring.models import ClubSession, HandRecord, editing

SECONDS_BETWEEN_LOOKS = 15
_PROGRAM = [sys.executable, "-P", str(Path(__file__).with_name("solver_process.py"))]

logger = logging.getLogger(__name__)

Solve = Callable[[str], str]  # from `HandRecord.hands` to `HandRecord.tricks`


class State(StrEnum):
    NOT_INSTALLED = "not installed"
    STOPPED = "stopped"
    RUNNING = "running"


class SolverFailed(Exception):
    pass


class _Worker(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="double dummy", daemon=True)
        self.wake = threading.Event()
        self.wanted: deque[int] = deque(maxlen=1)  # the session that somebody is waiting for
        self.failures = 0  # in a row

    def run(self) -> None:
        while True:
            self.wake.clear()
            try:
                solve_waiting(self.wanted)
                self.failures = 0
            except Exception:  # such as a busy database; the deals are still waiting
                logger.exception("Double-dummy solving stopped, and will be tried again.")
                self.failures += 1
            finally:
                connection.close()
            self.wake.wait(SECONDS_BETWEEN_LOOKS * 2 ** min(self.failures, 8))


_worker = _Worker()


def start_solver() -> None:
    """Only a server calls this. Without it, deals simply wait."""
    if find_spec("endplay") and _worker.ident is None:
        _worker.start()


def solver_state() -> State:
    if not find_spec("endplay"):
        return State.NOT_INSTALLED
    return State.RUNNING if _worker.is_alive() and not _worker.failures else State.STOPPED


def solve_in_background(session: ClubSession) -> None:
    """Returns at once. This session's deals go next, as soon as they are committed."""
    _worker.wanted.append(session.pk)
    transaction.on_commit(_worker.wake.set)


def solve_waiting(wanted: deque[int] | None = None) -> None:
    """Returns when no deal is waiting. The latest sessions go first."""
    waiting = HandRecord.objects.filter(
        tricks="", session__deleted_at=None, session__club__staging_at=None
    )
    if not waiting.exists():
        return
    with solver() as solve:
        while record := (
            waiting.filter(session__in=list(wanted or ())).first()
            or waiting.order_by("-session__date", "session", "board").first()
        ):
            _store(record, solve(record.hands))


def _store(record: HandRecord, tricks: str) -> None:
    summary = "Worked out the makeable contracts"
    with suppress(ClubSession.DoesNotExist), editing(record.session_id, None, summary) as edit:
        waiting = HandRecord.objects.filter(session=edit.session, tricks="")
        # By the cards, since the board's deal may have been replaced meanwhile.
        if waiting.filter(hands=record.hands).update(tricks=tricks):
            edit.changed_extras = not waiting.exists()  # one line of history for the whole set


@contextmanager
def solver() -> Iterator[Solve]:
    """In a process of its own and at the lowest priority, so that no scorer waits for it."""
    process = subprocess.Popen(
        _PROGRAM,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Windows has no `nice`
    )
    questions, answers = process.stdin, process.stdout
    assert questions is not None
    assert answers is not None

    def answer(pattern: str) -> str:
        if not re.fullmatch(pattern, line := answers.readline().strip()):
            raise SolverFailed(line or "The solver's process ended.")
        return line

    def solve(hands: str) -> str:
        print(hands, file=questions, flush=True)
        return answer("[0-9a-d]{20}")

    with process:
        try:
            answer("ready")
            yield solve
        finally:
            process.kill()
