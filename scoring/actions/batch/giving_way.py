"""Keeping a server's other requests quick while one thread reads and scores a large file."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# SQLite lets go of the GIL for every row that it reads, and then waits one switch interval to get
# it back from a busy thread. At Python's usual 5 ms, a save of a few hundred rows takes seconds.
SWITCH_SECONDS = 0.00005

_lock = threading.Lock()
_usual: list[float] = []  # one entry for each thread at work


@contextmanager
def giving_way() -> Iterator[None]:
    with _lock:
        _usual.append(sys.getswitchinterval())
        sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        with _lock:
            sys.setswitchinterval(_usual.pop())
