"""How an event's sessions are to be added up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from scoring.bridge.facts import EntrantKey

MOST_SESSIONS = 20
LARGEST_CARRY_OVER = 9_999


class Total(StrEnum):
    BOARDS = "boards"
    MEAN = "mean"
    POINTS = "points"
    TOP = "top"


class Slot(NamedTuple):
    """One entrant of one session."""

    session: int  # its place among those given, from 0
    key: EntrantKey


@dataclass(frozen=True)
class Plan:
    total: Total = Total.BOARDS
    qualifying: int = 0  # how many of the first sessions qualify for the rest
    carries: bool = True  # the qualifying scores go forward, at half weight
    # A stand-in's slot, and any slot of the entry that keeps its score. A slot that is tied to
    # itself is joined as usual, and is known to be nobody's stand-in.
    ties: Mapping[Slot, Slot] = field(default_factory=dict)
    carry_overs: Mapping[Slot, Fraction] = field(default_factory=dict)  # by any slot of the entry
