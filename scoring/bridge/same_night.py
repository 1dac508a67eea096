"""Telling whether two sets of results of one day are one night's play.

Two sections that play the same boards in the same movement agree on about a third of their lines,
and two unrelated events on hardly any. A corrected file agrees on nearly all.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from scoring.bridge.facts import PairKey, SessionFacts

ENOUGH_RESULTS = 20  # fewer can agree by chance
FEWEST_IN_A_PART = 10  # of a night: so many do not nearly all agree by chance


class Likeness(IntEnum):
    NONE = 0
    SAME_SCORES = 1  # with other pair numbers or other players, so one cannot update the other
    SAME_NIGHT = 2


@dataclass(frozen=True)
class Likes:
    """What is compared, worked out once for each session."""

    lines: frozenset[Hashable]  # and the matches that have only totals
    scores: Counter[Hashable]
    surnames: frozenset[str]

    @classmethod
    def of(cls, facts: SessionFacts) -> Self:
        scored = [line for line in facts.lines if line.counts]
        totals = [
            (each.round, frozenset(zip(each.sides, figures, strict=True)))
            for each in facts.fixtures
            if (figures := each.imps or each.points)
        ]
        # Each file has its own keys for the pairs that play for teams or individuals.
        who: Callable[[PairKey], Hashable] = facts.entrants_of if facts.entrants else lambda k: k
        lines = [(line.board, who(line.ns), who(line.ew), line.result.score) for line in scored]
        return cls(
            frozenset([*lines, *totals]),
            Counter([*((line.board, line.result.score) for line in scored), *totals]),
            frozenset(
                words[-1]
                for entrant in facts.entrant_by_key.values()
                for player in entrant.players
                if (words := _words_of(player.name))
            ),
        )

    def likeness(self, other: "Likes") -> Likeness:
        if not (fewer := min(len(self.lines), len(other.lines))):
            return Likeness.NONE
        agreeing = len(self.lines & other.lines)
        is_plain = fewer >= ENOUGH_RESULTS and agreeing >= 0.9 * fewer
        if is_plain or (2 * agreeing >= fewer and not self._has_other_players(other)):
            return Likeness.SAME_NIGHT
        if (self.scores & other.scores).total() >= 0.9 * max(len(self.lines), len(other.lines)):
            return Likeness.SAME_SCORES
        return Likeness.NONE

    def is_surely(self, other: "Likes") -> bool:
        """Of two that look like one night: whether one may be changed without being asked."""
        fewer, more = sorted((len(self.lines), len(other.lines)))
        agreeing = len(self.lines & other.lines)
        if self._has_other_players(other) or (agreeing < FEWEST_IN_A_PART and 2 * agreeing < more):
            return False
        # Only names tell a much corrected file from another section with many flat boards.
        return bool(self.surnames and other.surnames) or agreeing >= 0.75 * fewer

    def _has_other_players(self, other: "Likes") -> bool:
        fewer = min(len(self.surnames), len(other.surnames))
        return 2 * len(self.surnames & other.surnames) < fewer


def _words_of(name: str) -> list[str]:
    """Without initials. A player known only by number has none."""
    if any(letter.isdigit() for letter in name):
        return []
    return [word for word in name.casefold().split() if len(word.strip(".")) > 1]
