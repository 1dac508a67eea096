"""Making the club's table cards, replacing their codes, and saying which table each stands for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from scoring.bridge.refusal import Refusal
from scoring.models import Club, ClubSession, Play, ReplacedCode, TableCard, editing
from scoring.models.live.card import new_code
from scoring.models.live.stored_tables import (
    Place,
    cards_in,
    ensure_cards,
    store_cards,
    store_tables,
    tables_due,
    tables_in_play,
)
from scoring.models.locks import lock_club

HIGHEST_CARD = 99


@contextmanager
def _locked(club: Club) -> Iterator[None]:
    with transaction.atomic():
        lock_club(club.pk)
        yield


def give_cards(session: ClubSession) -> None:
    """For a caller that cannot wait for its edit to end, when the write path gives them."""
    with editing(session) as edit:
        store_tables(edit.session)


def add_cards(club: Club, letter: str, tables: int) -> int:
    """Cards 1 to `tables` of that letter. Returns how many are new."""
    with _locked(club):
        had = club.table_cards.count()
        return len(ensure_cards(club.pk, [(letter, n) for n in range(1, tables + 1)])) - had


def replace_codes(club: Club, cards: QuerySet[TableCard]) -> None:
    with _locked(club):
        stored = list(cards.filter(club=club))
        ReplacedCode.objects.bulk_create(ReplacedCode(card=card, code=card.code) for card in stored)
        for card in stored:
            card.code, card.printed_site = new_code(), ""
        TableCard.objects.bulk_update(stored, ["code", "printed_site"])
        in_play = tables_in_play(club.pk).filter(card__in=stored).values("session")
        Play.objects.filter(session__in=in_play).update(revision=F("revision") + 1)


def note_printed(club: Club, cards: list[TableCard], site: str) -> None:
    """Only a first printing. Making the PDF again does not take the old cards off the tables."""
    with _locked(club):
        unprinted = club.table_cards.filter(printed_site="", code__in=[c.code for c in cards])
        unprinted.update(printed_site=site)


def note_reprinted(club: Club, site: str) -> None:
    with _locked(club):
        if not club.table_cards.exclude(printed_site="").update(printed_site=site):
            raise Refusal("No cards have been printed yet. Print them first.")


def choose_cards(session: ClubSession, first_cards: Mapping[str, Place]) -> bool:
    """Each section's tables take cards in order, from the one given. False if they had them."""
    with editing(session) as edit:
        if not edit.session.is_live:
            raise Refusal("The session is not live, so its tables have no cards.")
        had, due = cards_in(edit.session.live_tables.all()), tables_due(session.pk)
        chosen = {table: had[table] for table in due if table in had}
        for section, (letter, first) in first_cards.items():
            numbers = [number for each, number in due if each == section]
            chosen |= {(section, n): (letter, first + n - numbers[0]) for n in numbers}
        if chosen.items() <= had.items():
            return False
        _require_free(edit.session, chosen)
        # A table that has left the movement gives way.
        gone = [table for table in had.keys() - chosen.keys() if had[table] in chosen.values()]
        store_cards(edit.session, dict.fromkeys(gone) | chosen)
        Play.move_on(session.pk)
        return True


def _require_free(session: ClubSession, chosen: Mapping[Place, Place]) -> None:
    others = tables_in_play(session.club_id).exclude(session=session).select_related("session")
    holders = {
        (table.card.letter, table.card.number): str(table.session)
        for table in others.select_related("card")
        if table.card
    }
    seen = set()
    for letter, number in chosen.values():
        if holder := holders.get((letter, number)):
            raise Refusal(
                f"Card {letter}{number} is in use in {holder}. Give that session other cards first."
            )
        if (letter, number) in seen:
            raise Refusal(f"Card {letter}{number} would be on two tables.")
        seen.add((letter, number))
