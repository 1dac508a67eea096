"""Giving each table of a live session a card that is in no other live session.

The write path does it, so that no way of adding a table or of becoming live can forget to.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import count, product
from string import ascii_uppercase

from django.db.models import QuerySet

from scoring.models.live.card import LiveTable, TableCard
from scoring.models.meeting import Meeting
from scoring.models.session import ClubSession
from scoring.models.snapshot import Snapshot

Place = tuple[str, int]  # a letter and a number: of a table, or of a card


def may_need_cards(before: Snapshot, after: Snapshot) -> bool:
    """A table has no meeting until it has a pair, so a new pair may bring one."""
    return _is_in_play(after) and (
        not _is_in_play(before)
        or before.records["section"] != after.records["section"]
        or before.records["pair"].keys() != after.records["pair"].keys()
    )


def _is_in_play(snapshot: Snapshot) -> bool:
    session = snapshot.session
    return bool(session.live_since and not (session.deleted_at or session.published_at))


def tables_in_play(club_id: int) -> QuerySet[LiveTable]:
    return LiveTable.objects.filter(
        session__club=club_id,
        session__live_since__isnull=False,
        session__published_at=None,
        session__deleted_at=None,
    )


def tables_due(session_id: int) -> list[Place]:
    """A `LiveTable` stays when its table leaves the movement, and is then not among these."""
    meetings = Meeting.objects.filter(session=session_id)
    return sorted(meetings.values_list("round__section__letter", "table").distinct())


def cards_in(tables: QuerySet[LiveTable]) -> dict[Place, Place]:
    """By table. Give it the tables of one session."""
    held = tables.exclude(card=None).values_list(
        "section", "number", "card__letter", "card__number"
    )
    return {(section, table): (letter, number) for section, table, letter, number in held}


def store_tables(session: ClubSession) -> None:
    """Call it under the club's lock. A table keeps its card, unless another session has it now."""
    others = tables_in_play(session.club_id).exclude(session=session.pk).exclude(card=None)
    elsewhere = set(others.values_list("card__letter", "card__number"))
    had, due = cards_in(session.live_tables.all()), tables_due(session.pk)
    # Whole sections, so that a room does not end up with cards of two letters.
    displaced = {table[0] for table in due if had.get(table) in elsewhere}
    kept = {t: card for t, card in had.items() if t[0] not in displaced and card not in elsewhere}
    chosen = _choose_cards([table for table in due if table not in kept], kept, elsewhere)
    store_cards(session, dict.fromkeys(had.keys() - kept.keys()) | chosen)


def _choose_cards(
    tables: list[Place], kept: Mapping[Place, Place], elsewhere: Collection[Place]
) -> dict[Place, Place]:
    taken, chosen = {*elsewhere, *kept.values()}, {}
    sections = defaultdict(list)
    for section, number in tables:
        sections[section].append(number)
    for section, numbers in sections.items():
        if last := max((table for table in kept if table[0] == section), default=None):
            letter, shift = kept[last][0], kept[last][1] - last[1]  # they carry on from the others
        else:
            spoken_for = {each for each, _ in taken} | sections.keys()
            is_free = taken.isdisjoint((section, number) for number in numbers)
            letter = section if is_free else next(x for x in _letters() if x not in spoken_for)
            shift = 0
        for number in numbers:
            card = next(
                (letter, n) for n in count(max(number + shift, 1)) if (letter, n) not in taken
            )
            taken.add(card)
            chosen[section, number] = card
    return chosen


def _letters() -> Iterator[str]:
    for length in count(1):
        yield from map("".join, product(ascii_uppercase, repeat=length))


def ensure_cards(club_id: int, places: Collection[Place]) -> dict[Place, TableCard]:
    """All the club's cards, after making any of these that it lacks."""
    cards = {(card.letter, card.number): card for card in TableCard.objects.filter(club=club_id)}
    new = [
        TableCard(club_id=club_id, letter=letter, number=number)
        for letter, number in sorted(set(places) - cards.keys())
    ]
    return cards | {(card.letter, card.number): card for card in TableCard.objects.bulk_create(new)}


def store_cards(session: ClubSession, chosen: Mapping[Place, Place | None]) -> None:
    """Gives these tables these cards, or none. The caller has seen that the cards are free."""
    if not chosen:
        return
    cards = ensure_cards(session.club_id, [place for place in chosen.values() if place])
    stored = {(table.section, table.number): table for table in session.live_tables.all()}
    new, changed = [], []
    for (section, number), place in sorted(chosen.items()):
        card_id = cards[place].pk if place else None
        if (table := stored.get((section, number))) is None:
            new.append(LiveTable(session=session, section=section, number=number, card_id=card_id))
        elif table.card_id != card_id:
            table.former_card_id, table.card_id = table.card_id or table.former_card_id, card_id
            changed.append(table)
    # All give theirs up before any takes one, since the database checks after every row.
    LiveTable.objects.filter(pk__in=[table.pk for table in changed]).update(card=None)
    LiveTable.objects.bulk_update(changed, ["card", "former_card"])
    LiveTable.objects.bulk_create(new)
