"""Keeping a club's own movements."""

from dataclasses import replace

from django.db import transaction

from scoring.bridge.movements.movement import Movement
from scoring.bridge.refusal import Refusal
from scoring.models import Club, SavedMovement


def save_movement(club: Club, name: str, movement: Movement) -> SavedMovement:
    with transaction.atomic():
        Club.objects.select_for_update().get(pk=club.pk)  # two saves of one name take turns
        if club.movements.filter(name__iexact=name).exists():
            raise Refusal(f"The club already has a movement called “{name}”. Choose another name.")
        stored = replace(movement, name=name).to_text()
        return club.movements.create(name=name, stored_movement=stored)
