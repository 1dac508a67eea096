"""Makes every form act once. `guarded` wraps every route, so no view can forget it.

A form has acted when its view redirects with no error. The view and the receipt share one
transaction, under the club's lock, so a double click waits for its first half, and what a view
checks still holds when it writes. A POST with no token, as from a script, goes straight on.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.urls import URLPattern, URLResolver

from scoring.actions import receipts
from scoring.forms.token import submission_key
from scoring.models import Receipt
from scoring.models.locks import lock_club_named
from scoring.views.access import View

SENT_ALREADY = "That form had been sent already, so nothing more was done."
STILL_AT_WORK = (
    "That form had been sent already, and is still at work or was cut short. "
    "Check what was done before you send it again."
)
_DOUBLE_CLICK_SECONDS = 5

_View = TypeVar("_View", bound=View)
Said = list[tuple[int, str]]


class FirstAnswer(NamedTuple):
    """What a browser drops at the second click, and so must be given again."""

    said: Said
    new_login: str | None = None  # the session's key, which changes with a password


def works_in_steps(view: _View) -> _View:
    """For a slow view, which opens its own short transactions so as not to hold up other saves."""
    view.works_in_steps = True  # type: ignore[attr-defined]
    return view


def repeatable(view: _View) -> _View:
    """For logging in, where the second answer must carry the cookie too."""
    view.is_guarded = True  # type: ignore[attr-defined]
    return view


def guarded(patterns: list[URLPattern | URLResolver]) -> list[URLPattern | URLResolver]:
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            guarded(pattern.url_patterns)
        elif not hasattr(pattern.callback, "is_guarded"):
            pattern.callback = repeatable(_acting_once(pattern.callback))
    return patterns


def _acting_once(view: View) -> View:
    @wraps(view)
    def once(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if request.method != "POST" or not (key := submission_key(request)):
            return view(request, **kwargs)
        in_steps = hasattr(view, "works_in_steps") or not request.user.is_authenticated
        with _released_on_failure(key) if in_steps else _under_lock(request, kwargs.get("slug")):
            if earlier := receipts.claim(key):
                return _answer_again(request, earlier)
            waiting, login = len(messages.get_messages(request)), request.session.session_key
            response = view(request, **kwargs)
            # Work done in steps is saved by now, and the page must not say otherwise.
            with suppress(DatabaseError) if in_steps else nullcontext():
                _settle(key, request, response, waiting, login)
            return response

    return once


@contextmanager
def _under_lock(request: HttpRequest, slug: str | None) -> Iterator[None]:
    try:
        with transaction.atomic():
            if slug:
                lock_club_named(slug)
            yield
    except Exception:
        list(messages.get_messages(request))  # “Saved” would be untrue, as it was all rolled back
        raise


@contextmanager
def _released_on_failure(key: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        with suppress(DatabaseError):
            receipts.release(key)
        raise


def _settle(
    key: str, request: HttpRequest, response: HttpResponse, earlier_messages: int, login: str | None
) -> None:
    to_login = f"{resolve_url(settings.LOGIN_URL)}?"
    if response.status_code == 302 and not response["Location"].startswith(to_login):
        said = _said(request)[earlier_messages:]
        if all(level < messages.ERROR for level, _ in said):
            # In memory alone, since messages name people who may later be erased.
            cache.set(key, FirstAnswer(said, _new_login(request, login)), _DOUBLE_CLICK_SECONDS)
            receipts.complete(key, response["Location"])
            return
    receipts.release(key)


def _new_login(request: HttpRequest, earlier: str | None) -> str | None:
    if request.session.session_key in (None, earlier):
        return None
    request.session.save()  # at once, since the second click may be answered before this one
    return request.session.session_key


def _said(request: HttpRequest) -> Said:
    """The messages for the next page. Reading uses them up, so they are put back: call it once."""
    said = [(message.level, str(message)) for message in messages.get_messages(request)]
    _say(request, said)
    return said


def _say(request: HttpRequest, said: Said) -> None:
    for level, words in said:
        messages.add_message(request, level, words)


def _answer_again(request: HttpRequest, earlier: Receipt) -> HttpResponse:
    if not earlier.next_address:
        messages.warning(request, STILL_AT_WORK)
        return redirect(request.get_full_path())
    # After a double click, the browser shows only this answer.
    first = cache.get(earlier.key, FirstAnswer([(messages.INFO, SENT_ALREADY)]))
    if first.new_login:
        request.session = type(request.session)(first.new_login)
        request.session.modified = True
    waiting = _said(request)
    _say(request, [each for each in first.said if each not in waiting])
    return redirect(earlier.next_address)
