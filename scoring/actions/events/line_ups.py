"""Saying which of a team's players sat each way. No team's score depends on it."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from scoring.bridge.facts import MAX_PAIRS, PairKey, PairLine
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side
from scoring.models import Entrant, Pair, Section, User, editing
from scoring.models.session import numbers_text
from scoring.queries.events.entrants import pairs_of
from scoring.queries.events.line_ups import LineUp, Turn, line_ups_of


def set_line_up(
    team: Entrant,
    user: User | None,
    turns: Collection[Turn],
    places: Mapping[Side, Collection[int]],
) -> None:
    if any(len(places[side]) != 2 for side in Side) or len(set().union(*places.values())) != 4:
        raise Refusal("Put two players North-South, and two others East-West.")
    with editing(team.session, user, f"Changed team {team.number}’s line-up", "entrant.line-up"):
        stored = Entrant.objects.filter(pk=team.pk).first()
        line_ups = line_ups_of(stored) if stored else {}
        if not (stored and turns) or {*turns} - line_ups.keys():
            raise Refusal(f"{team} does not play in that round any more.")
        chosen = {turn: line_ups.pop(turn) for turn in {*turns}}
        leaving = {pair for each in chosen.values() for pair in each.sides}
        leaving -= {pair for each in line_ups.values() for pair in each.sides}
        wanted = {side: numbers_text(sorted(places[side])) for side in Side}
        seated = {
            side: _pair_for(stored, side, wanted, chosen.values(), leaving)
            for side in Side
            if any(side in each.sides.values() for each in chosen.values())
        }
        for line_up in chosen.values():
            _reseat_lines(line_up, seated)
        _reseat_in_movement(stored.section, chosen, seated)
        for pair in leaving - {*seated.values()}:
            if not (pair.incidents.exists() or pair.penalties.exists()):
                pair.delete()


def _pair_for(
    team: Entrant,
    side: Side,
    wanted: Mapping[Side, str],
    line_ups: Collection[LineUp],
    leaving: set[Pair],
) -> Pair:
    """Two players are one pair all night. One that would be left idle is used before a new one."""
    pairs = pairs_of(team)
    if same := next((pair for pair in pairs if pair.line_up == wanted[side]), None):
        return same
    sat_there = {pair for each in line_ups for pair, sat in each.sides.items() if sat is side}
    idle = (p for p in pairs if p in leaving & sat_there and p.line_up not in wanted.values())
    pair = next(idle, None) or Pair(
        session=team.session,
        section=team.section,
        line=PairLine(side),
        number=_spare_number(team.section),
        direction=side,
        plays_for=str(team.number),
    )
    pair.line_up = wanted[side]
    pair.save()
    return pair


def _spare_number(section: Section) -> int:
    """Beyond any that a movement gives, or that a removed team has left in this one."""
    keys = section.movement.starting_sides if section.movement else ()
    numbers = [*section.pairs.values_list("number", flat=True), *(key.number for key in keys)]
    return max(MAX_PAIRS, *numbers) + 1


def _reseat_lines(line_up: LineUp, seated: Mapping[Side, Pair]) -> None:
    new = {old.pk: seated[side].pk for old, side in line_up.sides.items()}
    for row in line_up.rows:
        was = row.ns_id, row.ew_id
        row.ns_id, row.ew_id = (new.get(pk, pk) for pk in was)
        if (row.ns_id, row.ew_id) != was:
            row.save(update_fields=["ns", "ew"])


def _reseat_in_movement(
    section: Section, chosen: Mapping[Turn, LineUp], seated: Mapping[Side, Pair]
) -> None:
    if (movement := section.movement) is None:
        return

    def key_of(pair: Pair) -> PairKey:
        return PairKey("", PairLine(pair.line), pair.number)

    new = {
        (turn.round, key_of(old)): key_of(seated[side])
        for turn, line_up in chosen.items()
        for old, side in line_up.sides.items()
    }
    seatings = (
        row._replace(
            ns=new.get((row.round, row.ns), row.ns), ew=new.get((row.round, row.ew), row.ew)
        )
        for row in movement.seatings
    )
    section.stored_movement = replace(movement, seatings=tuple(seatings)).to_text()
    section.save()
