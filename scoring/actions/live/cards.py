"""Giving each table of a session its card."""

from scoring.models import ClubSession, LiveTable, editing


def give_cards(session: ClubSession) -> None:
    """A table with none gets the card of its own letter and number, if that one is free."""
    with editing(session):
        due = session.meetings.values_list("round__section__letter", "table").distinct()
        in_play = LiveTable.objects.filter(
            session__club=session.club_id,
            session__live_since__isnull=False,
            session__deleted_at=None,
        )
        taken = set(in_play.values_list("card", flat=True))
        for letter, number in due:
            table, _ = session.live_tables.get_or_create(section=letter, number=number)
            card, _ = session.club.table_cards.get_or_create(letter=letter, number=number)
            if table.card_id is None and card.pk not in taken:
                table.card = card
                table.save()
