"""Writing a file whole, and knowing a full disk in each of its disguises."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFTS = ".clubscore-*.part"

_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
# SQLite reports a quota or a limit on a file's size only as a write that failed.
_SQLITE_NO_ROOM = {"SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"}
_POSTGRESQL_NO_ROOM = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    """Looks at what led to the error too, since tidying up on a full disk often fails in turn."""
    while error is not None:
        if (
            (isinstance(error, OSError) and error.errno in _NO_ROOM)
            or getattr(error, "sqlite_errorname", None) in _SQLITE_NO_ROOM
            or getattr(error, "sqlstate", None) == _POSTGRESQL_NO_ROOM
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A private file that takes the place of `path` if the block ends well, and else vanishes."""
    prefix, suffix = DRAFTS.split("*")
    descriptor, name = tempfile.mkstemp(suffix, prefix, path.parent)
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(path)
        with suppress(OSError):  # not every system can flush a folder
            _flush(path.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
