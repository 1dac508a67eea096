"""What a visitor sees when the database cannot take a write."""

import logging
import sys
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from clubscore.disk import is_busy, is_disk_full, is_read_only

logger = logging.getLogger(__name__)


class Obstacle(NamedTuple):
    caused: Callable[[BaseException | None], bool]
    status: HTTPStatus
    heading: str
    because: str
    remedy: str


OBSTACLES = [
    Obstacle(
        is_disk_full,
        HTTPStatus.INSUFFICIENT_STORAGE,
        "The disk is full",
        "the computer that runs clubscore has no room left",
        "Make room on that computer",
    ),
    Obstacle(
        is_read_only,
        HTTPStatus.INSUFFICIENT_STORAGE,
        "The data is read-only",
        "clubscore is not allowed to write to its database or its data folder",
        "Ask whoever runs it to allow that and to restart it",
    ),
    Obstacle(
        is_busy,
        HTTPStatus.SERVICE_UNAVAILABLE,
        "clubscore is busy",
        "other work is holding the database",
        "Wait a moment",
    ),
]


class NotSavedMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _page_for(error, lambda: _typed(request))


# These two catch what fails outside a view, such as storing a login or a large upload.
def server_error(request: HttpRequest) -> HttpResponse:
    return _page_for(sys.exception(), list) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page_for(exception, list) or defaults.bad_request(request, exception)


def _typed(request: HttpRequest) -> list[tuple[str, str]]:
    """The form, to be sent again. A file cannot be put in a page, and a password must not be."""
    if request.FILES or any("password" in name for name in request.POST):
        return []
    return [(name, value) for name, values in request.POST.lists() for value in values]


def _page_for(
    error: BaseException | None, typed: Callable[[], list[tuple[str, str]]]
) -> HttpResponse | None:
    obstacle = next((each for each in OBSTACLES if each.caused(error)), None)
    if obstacle is None:
        return None
    logger.error("%s, so a request was turned away (%s).", obstacle.heading, error)
    # Without the request, so that it needs nothing from the database.
    page = render_to_string("not_saved.html", {"typed": typed(), "obstacle": obstacle})
    headers = {"Cache-Control": "no-store", "Retry-After": "2", "X-Not-Saved": obstacle.heading}
    return HttpResponse(page, status=obstacle.status, headers=headers)
