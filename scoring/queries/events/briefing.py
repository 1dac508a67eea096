"""What to announce at teams, a Swiss or an individual, and where the boards go."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from scoring.bridge.figures import counted
from scoring.bridge.movements.announcement import Point, rounds_in_words
from scoring.bridge.movements.board_plan import Copy, board_plan, shares_in_the_room
from scoring.bridge.movements.individual.catalogue import RAINBOW
from scoring.bridge.movements.individual.description import RAINBOW_MOVES
from scoring.bridge.movements.individual.seating import PlayerSeating
from scoring.bridge.movements.movement import Movement, number_ranges, numbered
from scoring.bridge.movements.teams.description import AT_HOME, EXCHANGE
from scoring.bridge.movements.teams.in_the_room import (
    VISITING,
    first_boards,
    moving_points,
    other_tables,
)
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.rules import Event, OddSide, Rules
from scoring.models import ClubSession, Section
from scoring.queries.events.movements import individual_movement, team_movement
from scoring.queries.night import movement_as_numbered

_NEW_BOARDS = "Every round has new boards."


@dataclass(frozen=True)
class EventBriefing:
    name: str
    points: list[Point]
    copies: list[Copy]
    needs: str = ""  # how many copies of the boards
    sit_outs: dict[int, str] = field(default_factory=dict)
    first_seats: list[PlayerSeating] = field(default_factory=list)


def event_briefing(session: ClubSession) -> EventBriefing | None:
    """None with no movement."""
    section = session.sections.prefetch_related("pairs", "incidents__board").get()
    return _BRIEFINGS[session.rules.event](section, session.rules)


def _teams(section: Section, rules: Rules) -> EventBriefing | None:
    if not ((movement := team_movement(section)) and movement.played):
        return None
    points = [
        Point("Rounds", " ".join(rounds_in_words(movement))),
        *moving_points(movement),
    ]
    playing = ((row.round, row.ns.number) for row in movement.played)
    name, idle = f"{movement.name}, {_entrants(section, rules)}", _sit_outs(section, playing)
    if other_tables(movement.played):
        return replace(_matches_at_once(name, movement, points, rules), sit_outs=idle)
    silence = "Your team-mates play your boards in another round. Do not compare scores with them, "
    points += [Point("Scores", f"{silence}or talk about the hands, until the end."), _result(rules)]
    return EventBriefing(name, points, board_plan(movement), _needs(1), idle)


def _matches_at_once(
    name: str, movement: Movement, points: list[Point], rules: Rules
) -> EventBriefing:
    silence = (
        "Do not compare scores with your team-mates until both tables have finished the round."
    )
    points = [*points, Point("Boards", EXCHANGE), Point("Scores", silence), _result(rules)]
    places = first_boards(movement)
    copies = max(Counter(place.sets for place in places).values())
    needs = _needs(copies)
    if copies > 1:
        needs += " With fewer, matches share them."
    return EventBriefing(name, points, [Copy(places, _NEW_BOARDS)], needs)


def _swiss_teams(section: Section, rules: Rules) -> EventBriefing | None:
    if not ((movement := team_movement(section)) and movement.played):
        return None
    points = _swiss_points(section, rules, f"{AT_HOME} {VISITING}")
    return _matches_at_once(f"Swiss, {_entrants(section, rules)}", movement, points, rules)


def _swiss_pairs(section: Section, rules: Rules) -> EventBriefing | None:
    if not ((movement := movement_as_numbered(section)) and movement.played):
        return None
    points = _swiss_points(section, rules, "The draw gives your table, and which way you sit.")
    silence = "Every table plays the same boards at once, so do not talk about the hands."
    result = f"{rules.method.words}. The pair with the most {rules.event.kind.unit(rules)} wins."
    points += [Point("Scores", silence), Point("Result", result)]
    first = [row for row in movement.played if row.round == movement.played[0].round]
    boards = first[0].boards
    needs = f"{_needs(-(-len(first) // max(len(boards), 1)))} More will save waiting."
    moving = (
        f"Share out boards {number_ranges(boards)} among the {len(first)} tables, "
        "and pass each down a table once it is played."
    )
    name = f"Swiss, {_entrants(section, rules)}"
    return EventBriefing(name, points, [Copy([], f"{moving} {_NEW_BOARDS}")], needs)


def _swiss_points(section: Section, rules: Rules, moving: str) -> list[Point]:
    noun, points = rules.event.kind.entrant, []
    if rules.planned_rounds and rules.boards_per_round:
        length = f"{counted(rules.planned_rounds, 'round')} of"
        points.append(
            Point("Rounds", f"We play {length} {counted(rules.boards_per_round, 'board')}.")
        )
    totals = "the totals of a round earlier" if rules.lagged_draw else "the totals so far"
    draw = f"Each round you meet the nearest {noun} that you have not met, going by {totals}."
    if _count(section, rules) % 2:
        odd = f"Three teams play a {rules.odd_side} triangle."
        if rules.odd_side is OddSide.BYE:
            odd = f"One {noun} has a bye each round, worth {rules.bye_percent}% of a match."
        draw = f"{draw} {odd}"
    return [*points, Point("The draw", draw), Point("Moving", moving)]


def _individual(section: Section, rules: Rules) -> EventBriefing | None:
    if (individual := individual_movement(section)) is None:
        return None
    movement = individual.as_pairs(Partnerships())
    moving = "Keep your number all evening. Your guide card gives your table, seat and partner."
    if individual.name == RAINBOW:
        moving += f" {RAINBOW_MOVES}"
    points = [Point("Rounds", " ".join(rounds_in_words(movement))), Point("Moving", moving)]
    if groups := sorted({share.tables for share in shares_in_the_room(movement)}):
        sharing = (f"{numbered('Table', tables)} share boards." for tables in groups)
        points.append(Point("Sharing", " ".join(sharing)))
    silence = "Others have still to play your boards. Do not compare scores until the end."
    result = "You each get your side’s score on a board, and there is one winning player."
    rows = individual.seatings
    return EventBriefing(
        f"{individual.name}, {_entrants(section, rules)}",
        [*points, Point("Scores", silence), Point("Result", result)],
        board_plan(movement),
        _needs(1),
        _sit_outs(section, ((row.round, player) for row in rows for player in row.players)),
        [row for row in rows if row.round == rows[0].round],
    )


def _count(section: Section, rules: Rules) -> int:
    return (section.entrants if rules.event.kind.has_own_entrants else section.pairs).count()


def _entrants(section: Section, rules: Rules) -> str:
    return counted(_count(section, rules), rules.event.kind.entrant)


def _result(rules: Rules) -> Point:
    return Point("Result", f"{rules.words.removesuffix('.')}.")


def _needs(copies: int) -> str:
    return f"You need {f'{copies} copies' if copies > 1 else 'one copy'} of the boards."


def _sit_outs(section: Section, playing: Iterable[tuple[int, int]]) -> dict[int, str]:
    """`playing` has a round and an entrant's number for every seat."""
    seats, numbers = set(playing), list(section.entrants.values_list("number", flat=True))
    idle = {
        round_: ", ".join(str(number) for number in numbers if (round_, number) not in seats)
        for round_ in sorted({round_ for round_, _ in seats})
    }
    return {round_: labels for round_, labels in idle.items() if labels}


_BRIEFINGS: dict[Event, Callable[[Section, Rules], EventBriefing | None]] = {
    Event.TEAMS: _teams,
    Event.SWISS_TEAMS: _swiss_teams,
    Event.SWISS_PAIRS: _swiss_pairs,
    Event.INDIVIDUAL: _individual,
}
