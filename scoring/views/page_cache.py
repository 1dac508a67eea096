"""Serving a published page again, unchanged, for the price of one small query.

Only what a visitor with no login was shown is ever kept, and only while the session is published.
The key holds the session's revision and the club's, which the database is asked for every time, so
a correction or a hidden name shows at once, on every server. A ladder's key is its state. The live
page is kept likewise, while its session is live.
"""

import datetime
import hashlib
from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils import timezone
from django.utils.text import compress_string

from scoring.queries.access import Sight, live_revisions, published_revisions
from scoring.queries.ladders import ladder_state
from scoring.queries.score_queries import closes_at
from scoring.views.access import View, club_page, session_page
from scoring.views.site_address import note_site, site_address

LARGEST_KEPT = 2 * 1024 * 1024


class KeptPage(NamedTuple):
    content: bytes
    headers: dict[str, str]
    until: datetime.datetime | None = None  # when the link for queries must go from it


def published_page(
    view: View,
    sorts: Collection[str] = (),
    views: Collection[str] = (),
    shows: Sight = Sight.RESULTS,
) -> View:
    """For a public `view(request, session, ...)` that reads only one of its `sorts` or `views`."""
    checked = session_page(shows=shows)(view)

    @wraps(view)
    def cached(request: HttpRequest, slug: str, session_id: int, **kwargs: Any) -> HttpResponse:
        note_site(site_address(request))
        revisions = is_anybody(request) and published_revisions(slug, session_id)
        if not revisions:
            return checked(request, slug, session_id, **kwargs)
        sort, shown = request.GET.get("sort"), request.GET.get("view")
        asked = sort in sorts and sort, shown in views and shown
        # By what the address means, since endless spellings of it would each keep a copy.
        where = view.__module__, view.__name__, session_id, kwargs, asked
        return _served(
            request,
            (where, revisions),
            lambda: checked(request, slug, session_id, **kwargs),
            # Its boards may have been withheld meanwhile, which moves neither revision.
            lambda: shows is Sight.RESULTS or published_revisions(slug, session_id) == revisions,
        )

    return cached


def live_page(view: View) -> View:
    """For a `view(request, session)` that the public may see during play."""
    checked = session_page(shows=Sight.SEATING)(view)

    @wraps(view)
    def cached(request: HttpRequest, slug: str, session_id: int) -> HttpResponse:
        if not (state := is_anybody(request) and live_revisions(slug, session_id)):
            return checked(request, slug, session_id)
        return _served(
            request,
            (view.__name__, session_id, state),
            lambda: checked(request, slug, session_id),
            still_holds=lambda: live_revisions(slug, session_id) == state,
        )

    return cached


def ladder_page(view: View, parameters: Collection[str] = ()) -> View:
    """For `view(request, club, pk)`. Its links repeat its query, so only known ones are kept."""
    checked = club_page()(view)

    @wraps(view)
    def cached(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
        is_usual = is_anybody(request) and asks_only(request, parameters)
        if not (is_usual and (state := ladder_state(slug, pk))):
            return checked(request, slug, pk=pk)
        return _served(
            request,
            (view.__name__, request.GET.urlencode(), state),
            lambda: checked(request, slug, pk=pk),
            # A session may join the ladder meanwhile, and its leaving would bring this state back.
            still_holds=lambda: ladder_state(slug, pk) == state,
        )

    return cached


def asks_only(request: HttpRequest, parameters: Collection[str]) -> bool:
    """For at most two of them, each as `name=value`."""
    query = request.GET.urlencode()
    return not query or (query.count("&") < 2 and all(p in parameters for p in query.split("&")))


def _served(
    request: HttpRequest,
    meaning: object,
    respond: Callable[[], HttpResponse],
    still_holds: Callable[[], bool] = lambda: True,
) -> HttpResponse:
    zipped = accepts_gzip(request)
    # The address is on the printed ranking, so the host is part of what makes a page.
    site = request.scheme, request.META.get("HTTP_HOST")
    key = hashlib.sha256(repr((site, meaning, zipped)).encode()).hexdigest()
    page, now = cache.get(key), timezone.now()
    if page is None or (page.until and page.until <= now):
        response = respond()
        if response.status_code != 200 or request.META.get("CSRF_COOKIE_NEEDS_UPDATE"):
            return response
        end = (session := request.visit.session) and closes_at(session)  # type: ignore[attr-defined]
        page = kept(response, zipped)._replace(until=end if end and now < end else None)
        if len(page.content) <= LARGEST_KEPT and still_holds():
            cache.set(key, page)
    return answer_with(request, page)


def answer_with(request: HttpRequest, page: KeptPage) -> HttpResponse:
    if page.headers["ETag"] in request.META.get("HTTP_IF_NONE_MATCH", ""):
        names = ("ETag", "Cache-Control", "Vary")
        return HttpResponseNotModified(headers={name: page.headers[name] for name in names})
    return HttpResponse(page.content, headers=page.headers)


def accepts_gzip(request: HttpRequest) -> bool:
    return "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")


def is_anybody(request: HttpRequest) -> bool:
    """A login or a waiting message would make the page this visitor's own."""
    is_personal = request.COOKIES.keys() & {settings.SESSION_COOKIE_NAME, "messages"}
    return request.method in ("GET", "HEAD") and not is_personal


def kept(response: HttpResponse, zipped: bool) -> KeptPage:
    headers = {
        **response.headers,
        # From the content, so that it is the same on every server and changes with an upgrade.
        "ETag": f'W/"{hashlib.sha256(response.content).hexdigest()[:32]}"',
        "Cache-Control": "no-cache",  # a browser or a proxy may keep it, but must ask first
        "Vary": "Cookie, Accept-Encoding",
    }
    if zipped:
        return KeptPage(compress_string(response.content), headers | {"Content-Encoding": "gzip"})
    return KeptPage(response.content, headers)
