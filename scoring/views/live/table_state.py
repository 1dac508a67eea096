"""state.json, which is built again only when something has changed for its own table."""

import hashlib
import json
from typing import NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils import timezone
from django.views.decorators.http import require_safe

from scoring.actions.live.hearing import note_heard
from scoring.models.locks import let_writers_go_first
from scoring.queries.live.codes import TableCode, as_stored, find_code
from scoring.queries.live.table_marks import Marks, Revisions, marks_of, revisions_at
from scoring.queries.live.table_plan import Json, table_plan
from scoring.queries.live.table_state import state_without_a_session, table_state
from scoring.queries.results import one_moment
from scoring.views.live.table_access import REPLACED, UNKNOWN, by_code_alone, turn_away


class _Answer(NamedTuple):
    etag: str
    body: bytes


class _Kept(NamedTuple):
    revisions: Revisions
    marks: Marks
    plan: str  # as JSON, which costs an unchanged poll nothing to fetch
    answer: _Answer


@by_code_alone
@require_safe
def state(request: HttpRequest, code: str) -> HttpResponse:
    let_writers_go_first()
    if (answer := _while_live(as_stored(code))) is None:
        found = find_code(code)
        if found is None or found.is_replaced:
            return turn_away(request, REPLACED if found else UNKNOWN)
        answer = _afresh(found)
    headers = {"ETag": answer.etag}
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
    with one_moment():
        kept = _brought_up_to_date(kept, code, revisions)
    if kept is None:
        return None
    cache.set(key, kept)
    return kept.answer


def _brought_up_to_date(kept: _Kept | None, code: str, now: Revisions) -> _Kept | None:
    """None if play has just ended, or the card has just gone to another table."""
    if kept and not now.follow(kept.revisions):
        kept = None
    marks = marks_of(now.table_id, (kept.revisions if kept else now).session)
    if kept and (marks.has_repair or marks.plan != kept.marks.plan):
        kept = None
    if kept and marks.progress == kept.marks.progress:
        return kept._replace(revisions=now)
    table = found.table if (found := find_code(code)) else None
    if table is None or table.pk != now.table_id:
        return None
    plan = kept.plan if kept else json.dumps(table_plan(table))
    return _Kept(now, marks, plan, _answer(table_state(table, json.loads(plan))))


def _afresh(code: TableCode) -> _Answer:
    with one_moment():
        if (table := code.table) is None:
            return _answer(state_without_a_session(code.card))
        return _answer(table_state(table, table_plan(table)))


def _answer(state: Json) -> _Answer:
    body = json.dumps(state, separators=(",", ":")).encode()
    return _Answer(f'"{hashlib.sha256(body).hexdigest()[:20]}"', body)
