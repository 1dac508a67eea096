"""The club's table cards, and whether they still lead to this server."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, Q, QuerySet

from scoring.bridge.figures import counted
from scoring.models import Club, ClubSession, ConnectorLink, LiveTable, Section, TableCard
from scoring.models.live.stored_tables import tables_due, tables_in_play
from scoring.queries.live.network import Network


def tables_with_cards(session: ClubSession) -> list[LiveTable]:
    """Those of its movement as it is now."""
    due = set(tables_due(session.pk))
    tables = session.live_tables.exclude(card=None).select_related("card")
    return [table for table in tables if (table.section, table.number) in due]


def tables_to_name(club: Club) -> QuerySet[LiveTable]:
    """With `has_sections`, since card B1 would be a puzzle on a lone section's “table A1”."""
    others = Section.objects.filter(session=OuterRef("session")).exclude(letter=OuterRef("section"))
    tables = tables_in_play(club.pk).select_related("session__club")
    return tables.annotate(has_sections=Exists(others))


def cards_with_tables(club: Club) -> list[tuple[TableCard, LiveTable | None]]:
    """Each with the table that it stands for now, if any."""
    tables = tables_to_name(club)
    by_card = {table.card_id: table for table in tables}
    return [(card, by_card.get(card.pk)) for card in club.table_cards.all()]


def has_bridgemates(session: ClubSession) -> bool:
    """Its tables then need no cards, though a phone may still use one."""
    is_linked = Q(connector_link__isnull=False) & ~Q(connector_link__state=ConnectorLink.State.OVER)
    with_devices = ClubSession.objects.filter(is_linked | Q(followed_file__isnull=False))
    return with_devices.filter(pk=session.pk).exists()


def card_words(cards: Iterable[TableCard]) -> str:
    """“A1–A7, B3”"""
    runs: list[list[TableCard]] = []
    for card in sorted(cards, key=lambda card: (card.letter, card.number)):
        if runs and (runs[-1][-1].letter, runs[-1][-1].number + 1) == (card.letter, card.number):
            runs[-1].append(card)
        else:
            runs.append([card])
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def site_to_print(cards: Iterable[TableCard], reach: Network) -> str:
    """New cards match the old ones, while those still work."""
    printed = (card.printed_site for card in cards if card.printed_site)
    return next((site for site in printed if reach.answers_at(site)), reach.best)


@dataclass(frozen=True)
class CardWarnings:
    stale_sites: list[str]  # on printed cards, and no longer this server's
    unprinted: str  # “5 cards (B1–B5)”, where a live session needs them
    borrowed: str  # a live session's cards, where they are not its tables' own


def card_warnings(club: Club, reach: Network, session: ClubSession | None) -> CardWarnings:
    """About a live session's own cards, and otherwise about all that the club has printed."""
    tables = tables_with_cards(session) if session and session.is_live else []
    used = [table.card for table in tables if table.card]
    used = used or list(club.table_cards.exclude(printed_site=""))
    unprinted = [card for card in used if not card.printed_site]
    is_borrowing = any(str(each.card) != f"{each.section}{each.number}" for each in tables)
    return CardWarnings(
        reach.lost({card.printed_site for card in used} - {""}),
        f"{counted(len(unprinted), 'card')} ({card_words(unprinted)})" if unprinted else "",
        card_words(used) if is_borrowing else "",
    )
