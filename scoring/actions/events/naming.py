"""Naming teams and individuals."""

from collections.abc import Mapping

from scoring.actions.players import Named, players_for
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, EntrantPlayer, User, editing
from scoring.queries.names.places import Place


def name_places(session: ClubSession, user: User | None, names: Mapping[Place, Named]) -> None:
    """A player has one place in a session. To move one, clear the old place in the same call."""
    with editing(session, user, "Entered names", "pair.name") as edit:
        entrants = {each.number: each for each in edit.session.entrants.all()}
        listed = edit.session.entrant_players.select_related("entrant")
        stored = {Place(each.entrant.number, each.place): each for each in listed}
        holders = {each.player_id: each.entrant for at, each in stored.items() if at not in names}
        for at, player in players_for(session.club, names).items():
            if not (entrant := entrants.get(at.entrant)):
                noun = edit.session.rules.event.kind.entrant
                raise Refusal(f"There is no {noun} {at.entrant} any more.")
            if player is None:
                if at in stored:
                    stored[at].delete()
                continue
            if player.pk in holders:
                raise Refusal(f"{player.public_name} is already {holders[player.pk].where}.")
            holders[player.pk] = entrant
            record = stored.get(at) or EntrantPlayer(
                session=session, entrant=entrant, place=at.place
            )
            record.player = player
            record.save()


def save_names(
    session: ClubSession, user: User | None, names: Mapping[Place, Named], teams: Mapping[int, str]
) -> None:
    """`teams` has the teams' own names, by number."""
    with editing(session, user, "Entered names", "pair.name"):
        name_places(session, user, names)
        for team in session.entrants.filter(number__in=teams):
            team.name = teams[team.number]
            team.save()
