"""Writing a file whole, and knowing each disguise of a write that cannot be made."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFTS = ".clubscore-*.part"

# The system's codes, SQLite's and PostgreSQL's.
_NO_ROOM = {
    *(errno.ENOSPC, errno.EDQUOT, errno.EFBIG),
    # SQLite reports a quota or a limit on a file's size only as a write that failed.
    *("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_SHMOPEN"),
    "53100",
}
_READ_ONLY = {errno.EROFS, "SQLITE_READONLY", "SQLITE_CANTOPEN", "25006"}
_BUSY = {"SQLITE_BUSY", "55P03", "40P01"}


def is_disk_full(error: BaseException | None) -> bool:
    return not _NO_ROOM.isdisjoint(_codes(error))


def is_read_only(error: BaseException | None) -> bool:
    return not _READ_ONLY.isdisjoint(_codes(error))


def is_busy(error: BaseException | None) -> bool:
    return not _BUSY.isdisjoint(_codes(error))


def _codes(error: BaseException | None) -> Iterator[object]:
    """Of what led to the error too, since tidying up after a failed write often fails in turn."""
    while error is not None:
        yield getattr(error, "errno", None)
        yield getattr(error, "sqlstate", None)
        if name := getattr(error, "sqlite_errorname", None):
            yield from (name, "_".join(name.split("_")[:2]))
        error = error.__cause__ or error.__context__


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
