"""Keeps every write to a session inside the write path.

Signals would not do: Django sends none for a queryset update or a bulk call.
"""

from collections.abc import Callable, Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any, ClassVar, TypeVar

from django.db import models

# The write path's `Edit`s. It imports the models, so nothing here imports it.
open_edits: ContextVar[tuple[Any, ...]] = ContextVar("open_edits", default=())

_Model = TypeVar("_Model", bound="Guarded")


class OutsideWritePath(RuntimeError):
    def __init__(self) -> None:
        super().__init__("A bulk write to a session must be inside `with editing(session):`.")


def _open_session_ids() -> Collection[int]:
    if not open_edits.get():
        raise OutsideWritePath
    return {edit.session.pk for edit in open_edits.get() if edit.board_id is None}


class GuardedQuerySet(models.QuerySet[_Model]):
    def _require_edit(self) -> None:
        if self.exclude(**{f"{self.model.session_column}__in": _open_session_ids()}).exists():
            raise OutsideWritePath

    def update(self, **values: Any) -> int:
        self._require_edit()
        return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        self._require_edit()
        return super().delete()

    def bulk_create(self, objs: Iterable[_Model], *args: Any, **kwargs: Any) -> list[_Model]:
        objs, open_ids = list(objs), _open_session_ids()
        if any(getattr(obj, obj.session_column) not in open_ids for obj in objs):
            raise OutsideWritePath
        return super().bulk_create(objs, *args, **kwargs)


class Guarded(models.Model):
    """A session or a part of one. A bare `save` or `delete` opens the write path itself."""

    session_column = "session_id"
    opens_edit: ClassVar[Callable[[int], AbstractContextManager[object]]]  # set by the write path

    objects = GuardedQuerySet.as_manager()

    class Meta:
        abstract = True
        base_manager_name = "objects"

    def save(self, *args: Any, **kwargs: Any) -> None:
        with self._editing():
            super().save(*args, **kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        with self._editing():
            return super().delete(*args, **kwargs)

    def _editing(self) -> AbstractContextManager[object]:
        session_id = getattr(self, self.session_column)
        for edit in open_edits.get():
            if edit.session.pk == session_id:
                edit.note_write(self)
                return nullcontext()
        return Guarded.opens_edit(session_id)


def update_unrecorded(records: models.QuerySet[Any], **values: Any) -> None:
    """The one way round the guard, as when merging players. No score may depend on it."""
    models.QuerySet.update(records, **values)
