"""`clubscore movement`: prints a movement and its balance. It needs no database."""

import argparse
import json
from typing import Any

from clubscore.commands.movement_sheets import (
    guide_sheets,
    individual_sheet,
    pairs_sheet,
    teams_sheet,
)
from scoring.bridge.movements.balance import balance
from scoring.bridge.movements.catalogue import ALL_KINDS, Spec, build
from scoring.bridge.movements.individual.balance import individual_balance
from scoring.bridge.movements.individual.catalogue import INDIVIDUAL, build_individual
from scoring.bridge.movements.individual.seating import SEAT_ORDER, Individual
from scoring.bridge.movements.teams.catalogue import TEAM_KINDS, build_teams
from scoring.bridge.movements.teams.validation import teams_balance
from scoring.bridge.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = (*ALL_KINDS, *TEAM_KINDS, INDIVIDUAL)
    parser.add_argument("kind", choices=kinds, metavar="KIND", help=", ".join(kinds))
    add_movement_flags(parser)
    parser.add_argument("--guides", action="store_true", help="add each individual’s guide")
    parser.add_argument("--json", action="store_true", help="print the movement as JSON")


def add_movement_flags(parser: argparse.ArgumentParser, *, swiss: bool = False) -> None:
    size = parser.add_mutually_exclusive_group(required=True)
    size.add_argument(
        "--tables", type=int, metavar="T", help="from 2 to 30: one a team, or before any extra pair"
    )
    size.add_argument("--players", type=int, metavar="N", help="for an individual: from 8 to 28")
    if swiss:
        size.add_argument("--pairs", type=int, metavar="N", help="for Swiss pairs")
    parser.add_argument("--rounds", type=int, metavar="R", help="default: the usual length")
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
    if options.kind == INDIVIDUAL:
        print(_individual(options))
        return 0
    check_no_players(options)
    if options.guides:
        raise Refusal(f"--guides is for an individual, not a {options.kind}.")
    print(_teams(options) if options.kind in TEAM_KINDS else _pairs(options))
    return 0


def check_no_players(options: argparse.Namespace) -> None:
    if options.players is not None:
        raise Refusal(f"--players is for an individual. Give a {options.kind} its --tables.")


def _pairs(options: argparse.Namespace) -> str:
    spec = spec_from(options)
    movement = build(spec)
    if not options.json:
        return "\n".join(pairs_sheet(spec, movement))
    seatings = [
        row._asdict() | {"ns": row.ns.label(), "ew": row.ew.label()} for row in movement.played
    ]
    return _json(movement.name, movement.winners, balance(movement), seatings=seatings)


def _teams(options: argparse.Namespace) -> str:
    movement = build_teams(spec_from(options))
    if not options.json:
        return "\n".join(teams_sheet(options, movement))
    seatings = [
        row._asdict() | {"ns": str(row.ns.number), "ew": str(row.ew.number)}
        for row in movement.played
    ]
    return _json(movement.name, 1, teams_balance(movement), seatings=seatings)


def individual_from(options: argparse.Namespace) -> Individual:
    if options.players is None:
        raise Refusal("An individual goes by its players. Give --players in place of --tables.")
    if options.arrow_switch != 0:
        raise Refusal("An individual has no arrow switch: its players are one field already.")
    return build_individual(options.players, options.rounds, options.boards_per_round)


def _individual(options: argparse.Namespace) -> str:
    movement = individual_from(options)
    if not options.json:
        guides = guide_sheets(movement) if options.guides else ()
        return "\n".join([*individual_sheet(options, movement), *guides])
    seats = [seat.words.lower() for seat in SEAT_ORDER]
    parts: dict[str, Any] = {
        "seatings": [
            row._asdict() | dict(zip(seats, map(str, row.players), strict=True))
            for row in movement.seatings
        ]
    }
    if options.guides:
        parts["guides"] = {
            player: [
                row._asdict() | {"partner": row.partner and str(row.partner)}
                for row in movement.guide(player)
            ]
            for player in movement.everyone
        }
    return _json(movement.name, 1, individual_balance(movement), **parts)


def _json(name: str, winners: int, sd: float, **parts: object) -> str:
    heading = {"name": name, "winners": winners, "balance": {"sd": round(sd, 4)}}
    return json.dumps(heading | parts, indent=2)
