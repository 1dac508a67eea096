"""Storing the entrants and fixtures of an event that was read from a file."""

from scoring.actions.players import Roll
from scoring.bridge.facts import SessionFacts
from scoring.models import ClubSession, Entrant, EntrantPlayer, Fixture, Penalty
from scoring.models.club import NAME_LENGTH
from scoring.models.event_facts import new_fixture, new_penalty


def store_entrants(session: ClubSession, facts: SessionFacts) -> None:
    """In a new session that has its sections, and without their players."""
    if not (facts.entrants or facts.fixtures):
        return
    sections = {section.letter: section for section in session.sections.all()}
    entrants = Entrant.objects.bulk_create(
        Entrant(
            session=session,
            section=sections[each.key.section],
            number=each.key.number,
            name=each.name[:NAME_LENGTH],
            ranked=each.ranked,
            carry_over=each.carry_over,
        )
        for each in facts.entrants
    )
    Penalty.objects.bulk_create(
        new_penalty(stored, fine)
        for stored, each in zip(entrants, facts.entrants, strict=True)
        for fine in each.penalties
    )
    Fixture.objects.bulk_create(
        new_fixture(sections[each.sides[0].section], each) for each in facts.fixtures
    )


def name_entrants(session: ClubSession, facts: SessionFacts, roll: Roll) -> None:
    if not facts.entrants:
        return
    stored = {entrant.key: entrant for entrant in session.entrants.select_related("section")}
    found = roll.match_all([each.players for each in facts.entrants])
    EntrantPlayer.objects.bulk_create(
        EntrantPlayer(session=session, entrant=stored[each.key], place=place, player=player)
        for each, players in zip(facts.entrants, found, strict=True)
        for place, player in enumerate(players, 1)
        if player
    )
