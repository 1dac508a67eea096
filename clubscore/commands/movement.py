"""`clubscore movement`: prints a movement and its balance. It needs no database."""

import argparse
import json
from collections.abc import Iterator

from scoring.bridge.figures import counted
from scoring.bridge.movements.balance import balance
from scoring.bridge.movements.catalogue import ALL_KINDS, Spec, build, directions
from scoring.bridge.movements.description import describe
from scoring.bridge.movements.movement import Movement, number_ranges


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=ALL_KINDS, metavar="KIND", help=", ".join(ALL_KINDS))
    add_movement_flags(parser)
    parser.add_argument("--json", action="store_true", help="print the movement as JSON")


def add_movement_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--tables", type=int, required=True, metavar="T", help="from 2 to 30, before any extra pair"
    )
    parser.add_argument("--rounds", type=int, metavar="R", help="default: the full movement")
    parser.add_argument("--boards-per-round", type=int, default=2, metavar="B", help="default: 2")
    parser.add_argument(
        "--arrow-switch",
        type=rounds_or_best,
        default=0,
        metavar="N",
        help="switch the last N rounds, or `best` for the best balance; default: 0",
    )


def spec_from(options: argparse.Namespace) -> Spec:
    return Spec(
        options.kind, options.tables, options.rounds, options.boards_per_round, options.arrow_switch
    )


def rounds_or_best(text: str) -> int | None:
    try:
        return None if text == "best" else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a number of rounds, or best") from None


def run(options: argparse.Namespace) -> int:
    spec = spec_from(options)
    movement = build(spec)
    print(_json(movement) if options.json else "\n".join(_sheet(spec, movement)))
    return 0


def _json(movement: Movement) -> str:
    seatings = [
        row._asdict() | {"ns": row.ns.label(), "ew": row.ew.label()} for row in movement.played
    ]
    figures = {"winners": movement.winners, "balance": {"sd": round(balance(movement), 4)}}
    return json.dumps({"name": movement.name, **figures, "seatings": seatings}, indent=2)


def _sheet(spec: Spec, movement: Movement) -> Iterator[str]:
    yield (
        f"{movement.name}: {movement.tables} tables, {counted(movement.rounds, 'round')} of "
        f"{counted(spec.boards_per_round, 'board')}"
    )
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
