"""Starting Django for a command. Models can be imported only after `open_database` has run."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from clubscore.backups.before_migration import backing_up_before_migration
from clubscore.data_folder import data_folder
from clubscore.disk import is_busy, is_disk_full, is_read_only
from clubscore.locks import MIGRATING, Taken, sole_lock, use_data_folder
from scoring.bridge.refusal import Refusal

_OTHER_FOLDER = "Set CLUBSCORE_DATA_DIR to a folder that you can write to."


@contextmanager
def open_database(migrate: bool = True) -> Iterator[None]:
    """Brings the database up to date, and turns any failure of it into a plain message."""
    with _in_plain_words():
        with ready_to_migrate():
            if migrate and _is_behind():
                call_command("migrate", interactive=False, verbosity=0)
        yield


@contextmanager
def open_database_to_read() -> Iterator[None]:
    """As it is, and even where its folder is full or read-only: that is when a backup is wanted."""
    with ExitStack() as opened:
        try:
            with open_database(migrate=False):
                connection.introspection.table_names()
        except Refusal as refusal:
            if not (is_disk_full(refusal) or is_read_only(refusal)):
                raise
            _start_django()
            if connection.vendor != "sqlite":
                raise
            _read_without_writing(is_read_only(refusal))
            opened.callback(connection.close)
        opened.enter_context(_in_plain_words())
        yield


def _read_without_writing(is_unchanging: bool) -> None:
    """SQLite makes a file to share its log between readers, unless it has the database alone."""
    connection.close()
    file, options = Path(connection.settings_dict["NAME"]), connection.settings_dict["OPTIONS"]
    options["init_command"] = "PRAGMA locking_mode=EXCLUSIVE"
    log = Path(f"{file}-wal")
    if is_unchanging and not (log.exists() and log.stat().st_size):
        connection.settings_dict["NAME"] = f"{file.as_uri()}?immutable=1"


@contextmanager
def ready_to_migrate() -> Iterator[None]:
    with _in_plain_words(), _one_start_at_a_time():
        _start_django()
        use_data_folder()
        with _one_server_at_a_time(), backing_up_before_migration():
            yield


@contextmanager
def database_to_itself() -> Iterator[None]:
    """Not migrated, nor even opened. Anything that starts meanwhile waits."""
    with _in_plain_words(), _one_start_at_a_time():
        _start_django()
        try:
            lock = sole_lock("use", seconds=2)
        except Taken as error:
            user = f"A server or another command is using the data folder {settings.DATA_DIR}"
            raise Refusal(f"{user}. Stop it first.") from error
        with lock:
            yield


def _is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except (Error, sqlite3.Error) as error:
        name = connection.settings_dict["NAME"]
        if is_disk_full(error):
            advice = "Everything saved before is safe. Make room, then try again."
            raise Refusal(f"The disk is full, so {name} cannot be written. {advice}") from error
        if is_read_only(error) and connection.vendor == "sqlite":
            raise Refusal(f"The database {name} cannot be written. {_OTHER_FOLDER}") from error
        if is_busy(error):
            raise Refusal(f"Other work is holding {name}. Try again when it has ended.") from error
        raise Refusal(f"The database {name} cannot be used: {str(error).strip()}.") from error


def _start_django() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubscore.settings")
    try:
        django.setup()
    except Refusal:
        raise
    except OSError as error:
        where = error.filename or data_folder()
        raise Refusal(f"{where}: {error.strerror}. {_OTHER_FOLDER}") from error
    except (ImproperlyConfigured, ValueError) as error:
        raise Refusal(f"Check DATABASE_URL and CLUBSCORE_URL: {error}") from error


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    """Servers that share a PostgreSQL share no folder, so the database holds their lock."""
    if connection.vendor != "postgresql":
        yield
        return
    # On a connection of its own, whose end frees the lock whatever becomes of the migration.
    with closing(connection.copy()) as holder:
        holder.cursor().execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
        yield


def _one_start_at_a_time() -> AbstractContextManager[object]:
    """Or two first starts would each make a secret key and the tables."""
    folder = os.environ.get("CLUBSCORE_DATA_DIR", "")
    try:
        folder = str(data_folder())
        return sole_lock("start")
    except FileExistsError as error:
        raise Refusal(f"The data folder {error.filename} is a file. {_OTHER_FOLDER}") from error
    except (OSError, sqlite3.Error, Taken) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        where = folder or getattr(error, "filename", "")
        message = f"The data folder {where} cannot be used: {cause}. {_OTHER_FOLDER}"
        raise Refusal(message) from error
