import errno
import threading
from queue import SimpleQueue

import pytest
from django.db import OperationalError

from scoring.runner import Worker


def failing_with(*errors):
    to_come = list(errors)

    def work():
        if to_come and (error := to_come.pop(0)):
            raise error

    return Worker("post", work, "The post was not sent.", 5, [10, 20])


@pytest.mark.parametrize(
    ("error", "has_traceback"),
    [
        (OperationalError("database is locked"), False),
        (OSError(errno.ENOSPC, "No space left on device"), False),
        (KeyError("a fault of ours"), True),
    ],
)
def test_a_failure_is_logged_with_its_cause(transactional_db, caplog, error, has_traceback):
    failing_with(error).look()
    assert caplog.messages == [f"The post was not sent. {error}"]
    assert ("Traceback" in caplog.text) is has_traceback


def test_waits_grow_with_failures_in_a_row(transactional_db):
    worker = failing_with(OSError(), OSError(), OSError(), None, OSError())
    assert [worker.look() for _ in range(6)] == [10, 20, 20, 5, 10, 5]


def test_a_wake_during_a_job_is_not_lost_and_other_kinds_go_on():
    done, go = SimpleQueue(), threading.Event()
    slow = Worker("slow", lambda: (done.put("slow"), go.wait(60)), "")
    slow.start()
    assert done.get(timeout=60) == "slow"
    slow.wake()
    Worker("quick", lambda: done.put("quick"), "").start()
    assert done.get(timeout=60) == "quick"
    go.set()
    assert done.get(timeout=60) == "slow"
