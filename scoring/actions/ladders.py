"""Changing a ladder's recipe. Its pages hang on the club's revision."""

from typing import Any

from django.db import transaction

from scoring.models import Ladder


@transaction.atomic
def save_ladder(ladder: Ladder, **recipe: Any) -> Ladder:
    if "fewest_sessions" in recipe:
        ladder.fewest_follows_best = False  # unless the recipe says otherwise
    for name, value in recipe.items():
        setattr(ladder, name, value)
    if ladder.fewest_follows_best:
        ladder.fewest_sessions = ladder.best or 1
    ladder.save()
    ladder.club.move_on()
    return ladder


@transaction.atomic
def delete_ladder(ladder: Ladder) -> None:
    ladder.delete()
    ladder.club.move_on()
