"""What a reader finds in a file, and what a writer makes of a session."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from scoring.bridge.facts import PairKey, SessionFacts
from scoring.bridge.movements.movement import Movement

Published = Mapping[PairKey, Decimal]  # each pair's percentage or IMP total, as the file prints it
Printed = tuple[Decimal | None, Decimal | None]  # North-South's points, then East-West's
LinePoints = Mapping[tuple[int, PairKey, PairKey], Printed]  # by board and pairs


class PublishedMatch(NamedTuple):
    round: int
    sides: tuple[PairKey, PairKey]
    points: tuple[Decimal, Decimal]  # victory points, board points or IMPs, as the file prints them


@dataclass(frozen=True)
class Contents:
    facts: SessionFacts  # a hand record has boards and deals, and no lines
    warnings: tuple[str, ...] = ()
    published: Published = field(default_factory=dict)  # only ever compared with ours
    states_its_rules: bool = False  # one of our own files, so there is nothing to detect
    movements: Mapping[str, Movement] = field(default_factory=dict)  # by section
    # The same in every copy of a file that grows during play, as a Bridgemate database does.
    identity: str = ""
    line_points: LinePoints = field(default_factory=dict)  # also only compared
    published_are_net: bool = False  # the percentages have the handicaps added
    published_matches: tuple[PublishedMatch, ...] = ()


@dataclass(frozen=True)
class Written:
    data: bytes
    notes: tuple[str, ...] = ()  # whatever the format could not hold, in words
