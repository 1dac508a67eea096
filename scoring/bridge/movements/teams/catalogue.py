"""The movements for teams, the sizes each allows, and the one to recommend."""

from collections.abc import Iterator

from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.figures import counted
from scoring.bridge.movements.catalogue import (
    FEWEST_TABLES,
    MOST_TABLES,
    Spec,
    check_boards_in_play,
    check_round_length,
)
from scoring.bridge.movements.lengths import length_drawbacks, round_lengths
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.teams.seating import round_robin, whist
from scoring.bridge.refusal import Refusal

TEAM_KINDS = {"whist": whist, "round-robin": round_robin}
MOST_SEGMENTS = 8  # of a head-to-head match


def possible_rounds(kind: str, teams: int) -> range:
    """Empty where the kind does not suit that many teams."""
    if kind == "whist":
        return range(0) if teams == 4 else range(2, teams, 2)
    return range(1, MOST_SEGMENTS + 1 if teams == 2 else teams + teams % 2)


def build_teams(spec: Spec) -> Movement:
    """There is a table for each team."""
    if spec.kind not in TEAM_KINDS:
        kinds = ", ".join(TEAM_KINDS)
        raise Refusal(f"“{spec.kind}” is not a movement for teams. Use one of: {kinds}.")
    _check_size(spec.tables)
    if spec.arrow_switch != 0:
        raise Refusal("Teams have no arrow switch: each team sits both ways on every board.")
    check_round_length(spec.boards_per_round)
    movement = TEAM_KINDS[spec.kind](spec.tables, _rounds(spec), spec.boards_per_round)
    check_boards_in_play(len(movement.boards), spec.boards_per_round)
    return movement


def _check_size(teams: int) -> None:
    if not FEWEST_TABLES <= teams <= MOST_TABLES:
        raise Refusal(
            f"A teams movement has from {FEWEST_TABLES} to {MOST_TABLES} tables, "
            f"one for each team, not {teams}."
        )


def _rounds(spec: Spec) -> int:
    teams, rounds = spec.tables, spec.rounds
    possible = possible_rounds(spec.kind, teams)
    if not possible:
        raise Refusal(
            f"An American Whist needs 3 teams, or 5 or more. With {teams}, play a round-robin."
        )
    if rounds is None:
        return 1 if teams == 2 else possible[-1]
    if rounds in possible:
        return rounds
    if spec.kind != "whist":
        raise Refusal(
            f"A round robin of {teams} teams has from 1 to {possible[-1]} rounds, not {rounds}."
        )
    allowed = f"an even number of rounds, from 2 to {possible[-1]}"
    raise Refusal(
        f"An American Whist of {teams} teams has "
        f"{allowed if len(possible) > 1 else counted(possible[0], 'round')}, not {rounds}. "
        "Each match takes two rounds, one at each table."
    )


def recommend_teams(teams: int, boards: int) -> Spec:
    """For an evening of about so many boards."""
    return teams_best_first(teams, boards)[0]


def teams_best_first(teams: int, boards: int, boards_per_round: int | None = None) -> list[Spec]:
    _check_size(teams)
    candidates = _candidates(teams, boards, boards_per_round)
    return sorted(candidates, key=lambda spec: _drawbacks(spec, boards))


def _candidates(teams: int, boards: int, asked: int | None) -> Iterator[Spec]:
    for kind in TEAM_KINDS:
        for rounds in possible_rounds(kind, teams):
            sets = teams if kind == "whist" else rounds
            for length in round_lengths(boards, rounds, MAX_BOARDS // sets, asked):
                yield Spec(kind, teams, rounds, length)


def _drawbacks(spec: Spec, boards: int) -> float:
    teams, rounds = spec.tables, spec.rounds or 0
    cost = length_drawbacks(boards, rounds, spec.boards_per_round)
    cost += 6 * max(0, 1 - rounds / (teams - 1))  # the share of the others that a team never meets
    if spec.kind == "round-robin":
        cost += (teams // 2 - 1) + 4 * (teams % 2)  # extra copies of the boards, and byes
    return cost
