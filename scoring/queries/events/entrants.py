"""A session's teams or individuals: whether they can change, and who came last time."""

from collections.abc import Collection

from scoring.models import ClubSession, Entrant, EntrantPlayer, Pair, Player
from scoring.queries.names.habits import Night, earlier_nights


def pairs_of(entrant: Entrant) -> list[Pair]:
    pairs = Pair.objects.filter(section=entrant.section_id).select_related("section")
    return [pair for pair in pairs.order_by("pk") if entrant.number in pair.entrant_numbers]


def why_none_can_join(session: ClubSession) -> str:
    kind = session.rules.event.kind
    if kind.is_swiss or not session.sections.exclude(stored_movement="").exists():
        return ""
    return f"The movement has no seats for another {kind.entrant}, who needs a different movement."


def why_it_must_stay(entrant: Entrant) -> str:
    kind = entrant.session.rules.event.kind
    if not kind.has_teams and pairs_of(entrant):
        return f"{entrant} cannot be removed, because three others share each of their results."
    if kind.has_teams and entrant.section.entrants.count() <= 2:
        return f"{entrant} cannot be removed, because a match needs two teams."
    return ""


def last_night_like(session: ClubSession) -> Night | None:
    """The latest of this event's that has names for teams, or for individuals, as this one has."""
    nights, noun = earlier_nights(session)[0], session.rules.event.kind.entrant
    named = ClubSession.objects.filter(
        pk__in=[night.id for night in nights], entrant_players__player__erased=False
    )
    alike = {each.pk for each in named.distinct() if each.rules.event.kind.entrant == noun}
    return next((night for night in nights if night.id in alike), None)


def entrants_to_copy(
    night: Night, empty: list[int], seated: Collection[object]
) -> list[tuple[int | None, Entrant, dict[int, Player]]]:
    """That night's, with their players by place, unless one of those is `seated` already.

    Each keeps its number if that is `empty`, or takes the next that is, or else has none.
    """
    squads: dict[Entrant, dict[int, Player]] = {}
    places = EntrantPlayer.objects.filter(session=night.id, player__erased=False)
    for each in places.select_related("entrant", "player").order_by("entrant__number"):
        squads.setdefault(each.entrant, {})[each.place] = each.player
    waiting = [each for each in squads if not any(p.pk in seated for p in squads[each].values())]
    spare = (number for number in empty if all(number != each.number for each in waiting))
    return [
        (each.number if each.number in empty else next(spare, None), each, squads[each])
        for each in waiting
    ]
