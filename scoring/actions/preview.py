from collections.abc import Callable

from django.db import transaction

from scoring.bridge.effect import Effect, effect_of
from scoring.models import ClubSession
from scoring.models.locks import lock_club
from scoring.queries.results import results_of


def preview(
    session: ClubSession,
    action: Callable[[], object],
    keep_if: Callable[[Effect], bool] = lambda _: False,
) -> Effect:
    """Takes the real action and rolls it back, so that what is shown is what would happen."""
    with transaction.atomic():
        lock_club(session.club_id)  # or a save in between would pass for part of the effect
        before = results_of(session)
        action()
        effect = effect_of(before, results_of(session))
        transaction.set_rollback(not keep_if(effect))
    return effect
