"""Which grades make a club's strata, and who is in which in one session."""

from collections.abc import Mapping

from django.db import transaction

from scoring.bridge.refusal import Refusal
from scoring.bridge.strata import Strata, parse_stratum
from scoring.models import Club, ClubSession, User, editing
from scoring.models.locks import lock_club
from scoring.models.snapshot import Snapshot
from scoring.models.stored_strata import ranked_model, take_from_grades


@transaction.atomic
def save_club_strata(club: Club, grades: Mapping[str, list[str]]) -> None:
    """`grades` are by stratum. Sessions keep the strata that they have."""
    first_in: dict[str, str] = {}
    for letter, listed in grades.items():
        for grade in listed:
            if (first := first_in.setdefault(grade.casefold(), letter)) != letter:
                raise Refusal(f"The grade “{grade}” is in both {first} and {letter}.")
    lock_club(club.pk)
    club.strata = {letter: listed for letter, listed in grades.items() if listed}
    club.save(update_fields=["strata"])


def set_strata(
    session: ClubSession,
    user: User | None,
    chosen: Mapping[int, str],
    *,
    stratified: bool = True,
    regrade: bool = False,
) -> None:
    """`chosen` has a letter, or nothing for its players' own, by the id of a pair or an entrant.

    The others keep theirs, unless the session was not stratified or is to `regrade`.
    """
    with editing(session, user, "Changed the strata", "strata.set") as edit:
        session = edit.session
        regrade |= not session.stratified
        session.stratified = stratified
        session.save(update_fields=["stratified"])
        if not stratified:
            return
        released = []
        for record in ranked_model(session).objects.filter(session=session):
            letter = chosen.get(record.pk, record.stratum * record.stratum_is_set)
            if letter:
                record.stratum = parse_stratum(letter)
            elif record.stratum_is_set or regrade:
                released.append(record.pk)
            record.stratum_is_set = bool(letter)
            record.save(update_fields=["stratum", "stratum_is_set"])
        take_from_grades(session, Snapshot.of(session.pk), released)


def restate_strata(session: ClubSession, user: User | None, strata: Strata) -> None:
    """As a later copy of its file gives them."""
    records = ranked_model(session).objects.filter(session=session).select_related("section")
    set_strata(session, user, {each.pk: strata[each.key] for each in records if each.key in strata})
