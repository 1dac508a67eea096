"""Starting Django for a command. Models can be imported only after `open_database` has run."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from clubscore.data_folder import data_folder
from scoring.bridge.refusal import Refusal

_MIGRATING = 1  # the number of a PostgreSQL advisory lock
_OTHER_FOLDER = "Set CLUBSCORE_DATA_DIR to a folder that you can write to."


@contextmanager
def open_database() -> Iterator[None]:
    """Brings the database up to date, and turns any failure of it into a plain message."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clubscore.settings")
    try:
        with _one_start_at_a_time():
            _start_django()
            with _one_server_at_a_time():
                executor = MigrationExecutor(connection)
                if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                    call_command("migrate", interactive=False, verbosity=0)
        yield
    except Error as error:
        name = connection.settings_dict["NAME"]
        raise Refusal(f"The database {name} cannot be used: {str(error).strip()}.") from error


def _start_django() -> None:
    try:
        django.setup()
    except Refusal:
        raise
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}. {_OTHER_FOLDER}") from error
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
        holder.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATING])
        yield


@contextmanager
def _one_start_at_a_time() -> Iterator[None]:
    """Or two first starts would each make a secret key and the tables.

    An empty SQLite file is a lock that works on every system and ends with its process.
    """
    folder = os.environ.get("CLUBSCORE_DATA_DIR", "")
    try:
        folder = str(path := data_folder())
        lock = sqlite3.connect(path / "start.lock", timeout=600)
        lock.execute("BEGIN EXCLUSIVE")
    except FileExistsError as error:
        raise Refusal(f"The data folder {error.filename} is a file. {_OTHER_FOLDER}") from error
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        where = folder or getattr(error, "filename", "")
        message = f"The data folder {where} cannot be used: {cause}. {_OTHER_FOLDER}"
        raise Refusal(message) from error
    with closing(lock):
        yield
