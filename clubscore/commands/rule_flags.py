"""The flags that choose the rules, shared by the commands that read results files."""

import argparse
import datetime
from collections.abc import Callable
from functools import partial
from typing import Any

from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import (
    PRESETS,
    BoardRounding,
    CrossImps,
    Datum,
    Event,
    Factoring,
    MatchMethod,
    Method,
    Scheme,
)
from scoring.bridge.victory_points.scale import VpScale
from scoring.formats.choices import Choices
from scoring.formats.dates import check_year
from scoring.formats.numbering import Numbering
from scoring.formats.stated_rules import rules_from


def add_rule_flags(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument("--rules", choices=list(PRESETS), help="a preset, which the others adjust")
    for flag, values, explanation in (
        ("--factoring", Factoring, "how a board with fewer results is brought up to the top"),
        ("--round-boards", BoardRounding, "how each board's points are rounded"),
        ("--event", Event, "what kind of event it is, where the file does not say"),
        ("--method", [*Method, *MatchMethod], "how the results on a board are compared"),
        ("--cross-imps", CrossImps, "what a board's cross-IMPs are divided by; sum is by nothing"),
        ("--butler-datum", Datum, "what each score is compared with at Butler"),
        ("--masterpoints", Scheme, "whose club scale of masterpoints to award"),
        ("--numbering", Numbering, "whether NS 3 and EW 3 are one pair (shared) or two (apart)"),
    ):
        group.add_argument(flag, choices=[value.value for value in values], help=explanation)
    group.add_argument(
        "--winners", type=int, choices=[1, 2], help="one ranking list, or one for each direction"
    )
    for flag, rule, letter, explanation in (
        ("--butler-drops", "datum_drops", "N", "scores left out of the datum at each end"),
        ("--abf-weight", "abf_weight", "W", "the grade weight on the ABF's scale"),
        ("--match-boards", "match_boards", "N", "a match's length, for its victory points"),
        ("--bye-percent", "bye_percent", "P", "a Swiss bye's share of a match's points"),
        ("--match-win-award", "match_win_award", "N", "masterpoints for each match won"),
    ):
        group.add_argument(flag, type=partial(_amount, rule), metavar=letter, help=explanation)
    group.add_argument(
        "--vp",
        type=_scale,
        metavar="SCALE",
        help="victory points: continuous, discrete, none, or a table such as 0,1,2,4",
    )
    group.add_argument(
        "--imps-per-board", action="store_true", default=None, help="give the mean for a board"
    )


def _amount(rule: str, text: str) -> object:
    try:
        return getattr(rules_from({rule: text}), rule)
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def _scale(text: str) -> str:
    try:
        return str(VpScale.parse(text))
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None


def iso_date(text: str) -> datetime.date:
    """The `type` of a `--date` flag."""
    try:
        check_year(date := datetime.date.fromisoformat(text))
    except Refusal as refusal:
        raise argparse.ArgumentTypeError(str(refusal)) from None
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not a date like 2025-04-23") from None
    return date


def choices_from(options: argparse.Namespace) -> Choices:
    """Takes in `--date` and `--part` too, if the command has them."""
    given: Callable[[str], Any] = vars(options).get
    is_for_teams = options.method in list(MatchMethod)
    return Choices(
        preset=options.rules,
        factoring=options.factoring and Factoring(options.factoring),
        round_boards=options.round_boards and BoardRounding(options.round_boards),
        method=Method(options.method) if options.method and not is_for_teams else None,
        winners=options.winners,
        numbering=options.numbering and Numbering(options.numbering),
        masterpoints=options.masterpoints and Scheme(options.masterpoints),
        date=getattr(options, "date", None),
        part=getattr(options, "part", None),
        cross_imps=given("cross_imps") and CrossImps(given("cross_imps")),
        datum=given("butler_datum") and Datum(given("butler_datum")),
        datum_drops=given("butler_drops"),
        imps_per_board=given("imps_per_board"),
        abf_weight=given("abf_weight"),
        event=given("event") and Event(given("event")),
        match_method=MatchMethod(options.method) if is_for_teams else None,
        vp=given("vp"),
        match_boards=given("match_boards"),
        bye_percent=given("bye_percent"),
        match_win_award=given("match_win_award"),
    )
