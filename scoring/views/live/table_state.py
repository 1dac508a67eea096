"""state.json, which is built again only when something has changed for its own table."""

import hashlib
import json
from typing import Any, NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils import timezone
from django.views.decorators.http import require_safe

from scoring.actions.live.hearing import note_heard
from scoring.queries.live.codes import TableCode, as_stored, find_code
from scoring.queries.live.table_marks import Revisions, marks_of, revisions_at
from scoring.queries.live.table_state import table_state
from scoring.queries.results import one_moment
from scoring.views.live.table_access import REPLACED, UNKNOWN, by_code_alone, turn_away


class _Answer(NamedTuple):
    etag: str
    body: bytes


class _Kept(NamedTuple):
    revisions: Revisions
    marks: tuple[Any, ...]
    answer: _Answer


@by_code_alone
@require_safe
def state(request: HttpRequest, code: str) -> HttpResponse:
    if (answer := _while_live(as_stored(code))) is None:
        found = find_code(code)
        if found is None or found.is_replaced:
            return turn_away(request, REPLACED if found else UNKNOWN)
        answer = _built(found)
    headers = {"ETag": answer.etag, "Cache-Control": "private, no-cache"}
    # Compression makes the tag a weak one, which only puts `W/` in front.
    if answer.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return HttpResponseNotModified(headers=headers)
    return HttpResponse(answer.body, "application/json", headers=headers)


def _while_live(code: str) -> _Answer | None:
    now = timezone.now()
    if not (live := revisions_at(code, now)):
        return None
    revisions, is_unheard = live
    if is_unheard:
        note_heard(revisions.table_id, now)
    key = f"table-state:{code}"
    kept: _Kept | None = cache.get(key)
    if kept and kept.revisions == revisions:
        return kept.answer
    if kept and _is_still_true(kept, revisions):
        kept = kept._replace(revisions=revisions)
    else:
        with one_moment():
            if (found := find_code(code)) is None or found.is_replaced:
                return None
            marks = marks_of(revisions.table_id, revisions.session)
            kept = _Kept(revisions, marks.own, _built(found))
    cache.set(key, kept)
    return kept.answer


def _is_still_true(kept: _Kept, now: Revisions) -> bool:
    was = kept.revisions
    if (was.table_id, was.club) != (now.table_id, now.club) or was.session > now.session:
        return False
    return marks_of(now.table_id, was.session) == (False, kept.marks)


def _built(code: TableCode) -> _Answer:
    body = json.dumps(table_state(code), separators=(",", ":")).encode()
    return _Answer(f'"{hashlib.sha256(body).hexdigest()[:20]}"', body)
