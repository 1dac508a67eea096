"""No migration touches existing data until that data has been backed up."""

import sys
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from typing import Any

from django.apps import apps
from django.db import Error
from django.db.models.signals import pre_migrate

from clubscore.backups.folder import BEFORE_MIGRATION, back_up_automatically
from clubscore.backups.schema import applied_migrations
from scoring.bridge.refusal import Refusal


@contextmanager
def backing_up_before_migration() -> Iterator[None]:
    """By Django's signal, which knows the plan whatever `migrate` was asked to do."""
    sender = apps.get_app_config("scoring")  # it is sent once for each app
    pre_migrate.connect(_back_up, sender)
    try:
        yield
    finally:
        pre_migrate.disconnect(_back_up, sender)


def _back_up(plan: Sized, **_: Any) -> None:
    if not (plan and applied_migrations()):
        return
    try:
        path = back_up_automatically(BEFORE_MIGRATION)
    except (Refusal, OSError, Error) as error:
        message = f"The database was not migrated, because it could not be backed up first. {error}"
        raise Refusal(message) from error
    print(f"Backed up to {path} before migrating the database.", file=sys.stderr)
