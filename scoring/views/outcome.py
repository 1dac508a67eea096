"""Saying that a step was taken only if it was."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from scoring.models import ClubSession
from scoring.views.preview import UNCHANGED


@contextmanager
def saying(request: HttpRequest, session: ClubSession, done: str) -> Iterator[None]:
    """Says `done` if the session changes inside, and otherwise that nothing did."""
    revisions = ClubSession.objects.filter(pk=session.pk).values_list("revision", flat=True)
    before = revisions.get()
    yield
    messages.success(request, done if revisions.get() > before else UNCHANGED)
