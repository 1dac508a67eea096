"""Pairs who come late or go early, and rounds that are never played.

Only lines with no result are touched, so earlier entries stay.
"""

from dataclasses import replace
from enum import StrEnum

from django.db.models import Q, QuerySet

from scoring.actions.sections import blank_row, ensure_boards
from scoring.bridge.facts import PairKey
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import AVERAGE_MINUS, AVERAGE_PLUS, UNSCORED, Artificial, Award, Ruling
from scoring.bridge.table_result import NOT_PLAYED, Status
from scoring.models import Pair, Section, TravellerRow, User, editing


class Missed(StrEnum):
    """What comes of the boards that an absent pair should have played."""

    SIT_OUT = "sit-out"
    PLUS = "plus"
    PLUS_AND_MINUS = "plus-and-minus"


def arrive_late(
    section: Section, user: User | None, key: PairKey, first_round: int, missed: Missed
) -> None:
    """`key` is a pair in the session, or the movement's empty seat."""
    with editing(section.session, user, f"Pair {key.label()} came in for round {first_round}"):
        section = Section.objects.get(pk=section.pk)
        movement, seat = section.movement, key._replace(section="")
        if movement is None or seat not in movement.starting_sides:
            raise Refusal(f"The movement has no seat for pair {key.label()}.")
        pair, _ = section.pairs.get_or_create(
            session=section.session,
            line=key.line,
            number=key.number,
            defaults={"direction": movement.starting_sides[seat]},
        )
        if movement.missing == seat:
            section.stored_movement = replace(movement, missing=None).to_text()
            section.save()
        _settle(pair, _lines_of(pair).filter(round__lt=first_round), missed, "arrived late")

        pairs = {other.key._replace(section=""): other for other in section.pairs.all()}
        seatings = [
            seating
            for seating in movement.seatings
            if seating.round >= first_round
            and seat in (seating.ns, seating.ew)
            and {seating.ns, seating.ew} <= pairs.keys()
        ]
        boards = ensure_boards(section.session, (n for seating in seatings for n in seating.boards))
        seated = set(section.session.rows.values_list("board", "ns"))
        seated |= set(section.session.rows.values_list("board", "ew"))
        TravellerRow.objects.bulk_create(
            blank_row(boards[number], pairs, seating)
            for seating in seatings
            for number in seating.boards
            if not {(boards[number].pk, pairs[k].pk) for k in (seating.ns, seating.ew)} & seated
        )


def leave_early(pair: Pair, user: User | None, first_missed: int, missed: Missed) -> None:
    with editing(pair.session, user, f"Pair {pair.key.label()} left before round {first_missed}"):
        _settle(pair, _lines_of(pair).filter(round__gte=first_missed), missed, "had left")


def cancel_rounds(
    section: Section, user: User | None, first_cancelled: int, *, void_results: bool
) -> None:
    with editing(section.session, user, f"Cancelled play from round {first_cancelled}"):
        rows = section.session.rows.filter(ns__section=section, round__gte=first_cancelled)
        _blank(rows).delete()
        if void_results:
            rows.exclude(score=None, stored_ruling="").update(
                stored_ruling=str(Ruling(UNSCORED, UNSCORED)),
                ruling_reason="The round was cancelled.",
            )


def _lines_of(pair: Pair) -> QuerySet[TravellerRow]:
    return pair.session.rows.filter(Q(ns=pair) | Q(ew=pair))


def _blank(rows: QuerySet[TravellerRow]) -> QuerySet[TravellerRow]:
    return rows.filter(status=Status.PENDING, stored_ruling="")


def _settle(absent: Pair, rows: QuerySet[TravellerRow], missed: Missed, why: str) -> None:
    if missed is Missed.SIT_OUT:
        _blank(rows).delete()
        return
    own: Award = Artificial(AVERAGE_MINUS) if missed is Missed.PLUS_AND_MINUS else UNSCORED
    plus = Artificial(AVERAGE_PLUS)
    for row in _blank(rows):
        row.result = NOT_PLAYED
        row.ruling = Ruling(own, plus) if row.ns_id == absent.pk else Ruling(plus, own)
        row.ruling_reason = f"Pair {absent.key.label()} {why}."
        row.save()
