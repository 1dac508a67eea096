"""Fixing a session's handicaps, so that later results and settings leave them alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict

from scoring.bridge.handicaps import HandicapMethod
from scoring.bridge.refusal import Refusal
from scoring.models import Club, ClubSession, Pair, User, editing
from scoring.queries.ratings import earlier_percents, method_of


def give_handicaps(session: ClubSession) -> None:
    """Inside the edit that publishes it. One that is published a second time keeps its own."""
    if (
        session.rules.takes_handicaps
        and not session.handicap_method
        and (method := _method(session))
    ):
        store_handicaps(session, method)


def rework_handicaps(session: ClubSession, user: User | None) -> None:
    """From the club's settings and results as they now stand."""
    with editing(session, user, "Worked out the handicaps", "handicaps.set") as edit:
        if method := _method(edit.session):
            if not (scoring := edit.session.rules.scoring).has_percentages:
                raise Refusal(
                    f"Handicaps are percentages, so a session at {scoring.unit} has none."
                )
            if not (rules := edit.session.rules).takes_handicaps:
                raise Refusal(
                    f"Handicaps are for pairs sessions, and this is {rules.event.kind.words}."
                )
            if not edit.session.is_published:
                raise Refusal("This is a draft. It gets its handicaps when it is published.")
            store_handicaps(edit.session, method)
        elif edit.session.handicap_method:
            edit.summary, edit.session.stored_handicap_method = "Removed the handicaps", {}
            edit.session.save(update_fields=["stored_handicap_method"])
            edit.session.pairs.update(handicap=None)
        else:
            raise Refusal("The club does not use handicaps. A director turns them on in Settings.")


@contextmanager
def handicaps_following_names(session: ClubSession) -> Iterator[None]:
    """Inside an edit. A pair whose players change gets their handicap, by the session's method."""
    before = session.pairs.in_bulk() if session.handicap_method else None
    yield
    if before is not None and (method := session.handicap_method) and not method.given:
        pairs = [pair for pair in session.pairs.all() if _is_stale(pair, before.get(pair.pk))]
        _store(session, pairs, method)


def _is_stale(pair: Pair, before: Pair | None) -> bool:
    if before is None:
        return pair.handicap is None
    # An undo may have put the old handicap back along with the old names.
    return _players(pair) != _players(before) and pair.handicap in (before.handicap, None)


def _players(pair: Pair) -> set[int]:
    return {player for player in (pair.first_player_id, pair.second_player_id) if player}


def _method(session: ClubSession) -> HandicapMethod | None:
    return method_of(Club.objects.get(pk=session.club_id))


def store_handicaps(session: ClubSession, method: HandicapMethod) -> None:
    """Inside an edit."""
    session.stored_handicap_method = asdict(method)
    session.save(update_fields=["stored_handicap_method"])
    _store(session, list(session.pairs.all()), method)


def _store(session: ClubSession, pairs: Sequence[Pair], method: HandicapMethod) -> None:
    percents = earlier_percents(session, {player for pair in pairs for player in _players(pair)})
    for pair in pairs:
        seats = pair.first_player_id, pair.second_player_id
        pair.handicap = method.handicap(
            *(method.rating(percents.get(id_ or 0, [])) for id_ in seats)
        )
        pair.save(update_fields=["handicap"])
