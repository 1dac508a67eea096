from collections.abc import Callable

from django.db import transaction

from scoring.bridge.effect import Effect, effect_of
from scoring.models import ClubSession
from scoring.queries.results import results_of


def preview(session: ClubSession, action: Callable[[], object]) -> Effect:
    """Takes the real action and rolls it back, so that what is shown is what would happen."""
    with transaction.atomic():
        before = results_of(session)
        action()
        effect = effect_of(before, results_of(session))
        transaction.set_rollback(True)
    return effect
