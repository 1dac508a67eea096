"""A disk that fills, for any user: a limit on the size of the files that a process may write."""

import resource
from contextlib import contextmanager

import pytest

needs_prlimit = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


@contextmanager
def no_room(process, beyond=1):
    before = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (beyond, before[1]))
    yield
    if process.poll() is None:
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, before)
