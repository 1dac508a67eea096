"""A door before the live server, shut while the database is emptied between tests.

A closed page's last request goes on in the server's thread. On PostgreSQL it can deadlock with the
emptying, and on either database it can write after it.
"""

import threading
from contextlib import contextmanager

SECONDS_TO_FINISH = 60


class Door:
    def __init__(self, application):
        self._application = application
        self._is_open, self._inside = False, 0
        self._moved = threading.Condition()

    def __call__(self, environ, start_response):
        with self._moved:
            if not self._is_open:
                start_response("503 Between tests", [("Content-Length", "0")])
                return []
            self._inside += 1
        try:
            return self._application(environ, start_response)
        finally:
            with self._moved:
                self._inside -= 1
                self._moved.notify_all()

    @contextmanager
    def opened(self):
        self._is_open = True
        try:
            yield
        finally:
            with self._moved:
                self._is_open = False
                is_empty = self._moved.wait_for(lambda: not self._inside, SECONDS_TO_FINISH)
            assert is_empty, "A request was still running long after its test had ended."
