"""An entrant's stratum follows its players as they are named, and not their later grades."""

from collections.abc import Collection

from scoring.bridge.strata import stratum_of_grade, stratum_of_players
from scoring.models.club import Player
from scoring.models.entrant import Entrant
from scoring.models.session import ClubSession, Pair
from scoring.models.snapshot import Snapshot


def ranked_model(session: ClubSession) -> type[Pair] | type[Entrant]:
    return Entrant if session.rules.event.kind.has_own_entrants else Pair


def players_by_entrant(session: ClubSession, snapshot: Snapshot) -> dict[int, set[int]]:
    records = snapshot.records
    if ranked_model(session) is Pair:
        return {
            id_: {pair.first_player_id, pair.second_player_id} - {None}
            for id_, pair in records["pair"].items()
        }
    players: dict[int, set[int]] = {id_: set() for id_ in records["entrant"]}
    for place in records["entrant_player"].values():
        players.get(place.entrant_id, set()).add(place.player_id)
    return players


def strata_by_grade(session: ClubSession, snapshot: Snapshot) -> dict[int, str]:
    """From today's grades, by the id of each pair or entrant."""
    grades, is_team = session.club.strata, session.rules.event.kind.has_teams
    players = Player.objects.filter(pk__in=snapshot.player_ids()).values_list("pk", "grade")
    letters = {id_: stratum_of_grade(grade, grades) for id_, grade in players}
    return {
        id_: stratum_of_players((letters[player] for player in own), is_team=is_team)
        for id_, own in players_by_entrant(session, snapshot).items()
    }


def take_from_grades(session: ClubSession, snapshot: Snapshot, ids: Collection[int]) -> None:
    """Inside an edit. A stratum that was set on the night stands."""
    due = strata_by_grade(session, snapshot)
    for record in ranked_model(session).objects.filter(pk__in=ids, stratum_is_set=False):
        if record.stratum != due[record.pk]:
            record.stratum = due[record.pk]
            record.save(update_fields=["stratum"])


def follow_players(session: ClubSession, before: Snapshot, after: Snapshot) -> bool:
    """Says whether `after` may now be out of date. An undo brings its own strata back."""
    kind = "pair" if ranked_model(session) is Pair else "entrant"
    was, now = players_by_entrant(session, before), players_by_entrant(session, after)
    old = {id_: record.stratum for id_, record in before.records[kind].items()}
    ids = [
        id_
        for id_, record in after.records[kind].items()
        if not record.stratum or (was.get(id_) != now[id_] and old.get(id_) == record.stratum)
    ]
    if ids:
        take_from_grades(session, after, ids)
    return bool(ids)
