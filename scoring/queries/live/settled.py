"""The blank lines that no table need play, since their match has its totals or a ruling."""

from django.core.cache import cache
from django.db.models import Q

from scoring.bridge.awaited import settled_ids
from scoring.models import ClubSession
from scoring.queries.results import results_of

_IS_SETTLED = Q(first_imps__isnull=False) | Q(first_points__isnull=False) | ~Q(blame="")


def settled_lines(session: ClubSession) -> set[int | None]:
    """By id. It makes no query unless the event has matches."""
    if not (session.rules.event.kind.has_matches and session.fixtures.filter(_IS_SETTLED).exists()):
        return set()
    state = ClubSession.objects.values_list("revision", "changed_at").get(pk=session.pk)
    if not (kept := cache.get(key := f"settled-lines:{session.pk}")) or kept[0] != state:
        cache.set(key, kept := (state, settled_ids(results_of(session).facts)))
    return set(kept[1])
