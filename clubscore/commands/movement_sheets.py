"""The text that `clubscore movement` prints."""

import argparse
from collections.abc import Iterator

from scoring.bridge.figures import counted
from scoring.bridge.movements.balance import balance
from scoring.bridge.movements.catalogue import Spec, directions
from scoring.bridge.movements.description import describe
from scoring.bridge.movements.individual.balance import individual_balance
from scoring.bridge.movements.individual.catalogue import (
    INDIVIDUAL,
    recommend_individual,
)
from scoring.bridge.movements.individual.description import describe_individual
from scoring.bridge.movements.individual.seating import Individual
from scoring.bridge.movements.movement import Movement, number_ranges, numbered
from scoring.bridge.movements.teams.catalogue import recommend_teams
from scoring.bridge.movements.teams.description import describe_teams

USUAL_BOARDS = 24


def _length(rounds: int, boards_per_round: int) -> str:
    return f"{counted(rounds, 'round')} of {counted(boards_per_round, 'board')}"


def pairs_sheet(spec: Spec, movement: Movement) -> Iterator[str]:
    length = _length(movement.rounds, spec.boards_per_round)
    yield f"{movement.name}: {movement.tables} tables, {length}"
    yield from directions(spec)
    yield from describe(movement)
    yield f"Balance as one field: sd {balance(movement):.4f}"
    for row in movement.seatings:
        if row.table == 1:
            yield "\nRound  Table    NS    EW  Boards"
        pairs = "  ".join(
            f"{'–' if key == movement.missing else key.label():>4}" for key in row[2:4]
        )
        boards = "sits out" if movement.missing in row[2:4] else number_ranges(row.boards)
        yield f"{row.round:>5}  {row.table:>5}  {pairs}  {boards}"


def teams_sheet(options: argparse.Namespace, movement: Movement) -> Iterator[str]:
    length = _length(movement.rounds, options.boards_per_round)
    yield f"{movement.name}: {movement.tables} teams, {length}"
    yield from describe_teams(movement)
    best = recommend_teams(movement.tables, USUAL_BOARDS)
    yield from _advice(options, movement.rounds, best.kind, best.rounds, best.boards_per_round)
    for row in movement.seatings:
        if row.table == 1:
            yield "\nRound  Table    NS    EW  Boards"
        is_bye = row.ew == movement.missing
        visitor, boards = ("–", "bye") if is_bye else (row.ew.number, number_ranges(row.boards))
        yield f"{row.round:>5}  {row.table:>5}  {row.ns.number:>4}  {visitor:>4}  {boards}"


def individual_sheet(options: argparse.Namespace, movement: Individual) -> Iterator[str]:
    length = _length(movement.rounds, options.boards_per_round)
    yield f"{movement.name}: {movement.players} players at {movement.tables} tables, {length}"
    yield from describe_individual(movement)
    yield f"Balance: sd {individual_balance(movement):.4f}, where 0 is perfect."
    best = recommend_individual(movement.players, USUAL_BOARDS)
    yield from _advice(options, movement.rounds, INDIVIDUAL, *best)
    for row in movement.seatings:
        if row.table == 1:
            yield "\nRound  Table  North  South   East   West  Boards"
        numbers = "  ".join(f"{number:>5}" for number in (row.round, row.table, *row.players))
        yield f"{numbers}  {number_ranges(row.boards)}"
        if row.table == movement.tables and (idle := movement.sitting_out(row.round)):
            yield f"Sitting out: {numbered('player', idle)}"


def _advice(
    options: argparse.Namespace, given_rounds: int, kind: str, rounds: int | None, boards: int
) -> Iterator[str]:
    """Only for somebody who has not chosen a length."""
    given = options.kind, given_rounds, options.boards_per_round
    if options.rounds is None and given != (kind, rounds, boards):
        size = f"--players {options.players}" if options.players else f"--tables {options.tables}"
        flags = f"{size} --rounds {rounds} --boards-per-round {boards}"
        yield f"Recommended for about {USUAL_BOARDS} boards: {kind} {flags}"


def guide_sheets(movement: Individual) -> Iterator[str]:
    for player in movement.everyone:
        yield f"\nPlayer {player}\nRound  Table  Seat   Partner  Boards"
        for round_, table, seat, partner, boards in movement.guide(player):
            if seat:
                place = f"{table:>5}  {seat.words:<5}  {partner:>7}"
                yield f"{round_:>5}  {place}  {number_ranges(boards)}"
            else:
                yield f"{round_:>5}  sits out"
