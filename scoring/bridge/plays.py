"""How a result may have come about, and how well that goes with another result, or with the deal.

A bare NS 50 is East-West one down in something, and NS 420 is nearly always ten tricks in a major.
So a score is a set of plays, each with its share. A lift says how many times likelier a result is,
given some evidence, than on a board about which nothing is known.

The constants are measured by `tests/benchmarks/planted_slips.py`. Run it after changing one.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp
from typing import NamedTuple

from scoring.bridge.contracts import ALL_CONTRACTS, Contract, Strain
from scoring.bridge.deal import SUITS, Deal
from scoring.bridge.points import declarer_score
from scoring.bridge.seats import SEATS, Side, Vulnerability
from scoring.bridge.table_result import TableResult

# Roughly how often, in a hundred boards, each contract is bid from the one level up,
_MINOR, _MAJOR = (0.2, 2.5, 4, 1.5, 2, 0.7, 0.05), (0.8, 8, 5.5, 13, 1, 1, 0.1)
_BID = dict(
    zip(Strain, (_MINOR, _MINOR, _MAJOR, _MAJOR, (9, 4, 19, 0.3, 0.05, 1, 0.1)), strict=True)
)
# and how often it ends so many tricks over or under.
_OUTCOME = {-4: 1.2, -3: 4, -2: 10, -1: 20, 0: 25, 1: 21, 2: 12, 3: 4, 4: 1}
_TOTAL_TRICKS = 15.5  # what both sides take between them, each in its own strain
_NO_TRUMP_TRICKS = 2  # the same strength takes about this many more with trumps


class Play(NamedTuple):
    side: Side
    strain: Strain
    tricks: int

    @property
    def strength(self) -> int:
        return self.tricks + _NO_TRUMP_TRICKS * (self.strain is Strain.NOTRUMP)


@dataclass(frozen=True, eq=False)
class Story:
    """The plays that give one result. Each story is made once, so it hashes quickly."""

    shares: dict[Play, float]
    frequency: float = 1  # of a bare score, beside that of others at its vulnerability

    def mean(self, value: Callable[[Play], float]) -> float:
        return sum(share * value(play) for play, share in self.shares.items())

    def likeliest(self, lift: Callable[[Play], float]) -> Play:
        return max(self.shares, key=lambda play: self.shares[play] * lift(play))


NO_STORY = Story({})  # of a score that no contract gives


def story_of(result: TableResult, vulnerability: Vulnerability) -> Story:
    if result.contract and result.declarer and result.tricks is not None:
        return _known(Play(result.declarer.side, result.contract.strain, result.tricks))
    return _stories(vulnerability).get(result.score or 0, NO_STORY)


@cache
def _known(play: Play) -> Story:
    return Story({play: 1})


def _endings() -> Iterator[tuple[Play, Contract, float]]:
    """Every way in which a board can end, and how often it does."""
    for contract in ALL_CONTRACTS:
        for tricks in range(14):
            extra = tricks - contract.target
            doubled = 0.015 if extra >= 0 else min(0.5, -0.07 * extra)
            often = _BID[contract.strain][contract.level - 1] * _OUTCOME.get(extra, 0.2)
            often *= (1 - doubled, doubled, doubled / 50)[contract.doubles]
            for side in Side:
                yield Play(side, contract.strain, tricks), contract, often


def _story(weights: dict[Play, float]) -> Story:
    total = sum(weights.values())
    return Story({play: weight / total for play, weight in weights.items()}, total)


@cache
def _stories(vulnerability: Vulnerability) -> dict[int, Story]:
    by_score: dict[int, dict[Play, float]] = defaultdict(lambda: defaultdict(float))
    for play, contract, often in _endings():
        score = declarer_score(contract, play.tricks, vulnerability.covers(play.side))
        by_score[play.side.sign * score][play] += often
    return {score: _story(weights) for score, weights in by_score.items()}


@cache
def _any_board() -> Story:
    weights: dict[Play, float] = defaultdict(float)
    for play, _, often in _endings():
        weights[play] += often
    return _story(weights)


def _as_lifts(affinity: Callable[[Play], float]) -> dict[Play, float]:
    weights = {play: exp(affinity(play)) for play in _any_board().shares}
    usual = _any_board().mean(weights.__getitem__)
    return {play: weight / usual for play, weight in weights.items()}


def _affinity(play: Play, seen: Play) -> float:
    """One side mostly plays one strain, for much the same tricks. Both sides seldom share one."""
    same_strain = play.strain is seen.strain
    if play.side is not seen.side:
        return -0.5 * abs(play.strength + seen.strength - _TOTAL_TRICKS) - 1.3 * same_strain
    apart = abs(play.strength - seen.strength)
    return 2.9 - 0.9 * apart if same_strain else -1.2 - 0.1 * apart


@cache
def _lifts_beside_play(seen: Play) -> dict[Play, float]:
    return _as_lifts(lambda play: _affinity(play, seen))


@cache
def lifts_beside(seen: Story) -> dict[Play, float]:
    """For each play, given what happened at one other table."""
    parts = [(share, _lifts_beside_play(play)) for play, share in seen.shares.items()]
    return {
        play: sum(share * lifts[play] for share, lifts in parts) for play in _any_board().shares
    }


@lru_cache(maxsize=16384)
def lift_beside(story: Story, seen: Story) -> float:
    return story.mean(lifts_beside(seen).__getitem__)


class Holding(NamedTuple):
    """What one side has for one strain."""

    points: int
    trumps: int | None
    makeable: tuple[int, ...]  # double dummy by each declarer, if the deal is solved

    @classmethod
    def of(cls, deal: Deal, side: Side, strain: Strain) -> "Holding":
        seats = [seat for seat in SEATS if seat.side is side]
        trumps = None
        if strain is not Strain.NOTRUMP:
            trumps = sum(len(deal.hand(seat)[SUITS.index(strain)]) for seat in seats)
        makeable = (deal.makeable(seat, strain) for seat in seats)
        points = sum(map(deal.points, seats))
        return cls(points, trumps, tuple(tricks for tricks in makeable if tricks is not None))

    def affinity(self, tricks: int) -> float:
        """A side declares with points and a fit, and takes about the tricks that they are worth."""
        extra_points = self.points - 20
        if self.trumps is None:
            declares, worth = 0.15 * extra_points, 6.5 + 0.35 * extra_points
        else:
            fit = self.trumps - 8
            declares, worth = (
                0.06 * extra_points + 0.5 * min(fit, 1),
                8.3 + 0.3 * extra_points + fit,
            )
        if self.makeable:
            worth = sum(self.makeable) / len(self.makeable)
        return declares - 0.8 * abs(tricks - worth)


@lru_cache(maxsize=64)
def lifts_on(deal: Deal) -> dict[Play, float]:
    """For each play, given the cards."""
    held = {(side, strain): Holding.of(deal, side, strain) for side in Side for strain in Strain}
    return _as_lifts(lambda play: held[play.side, play.strain].affinity(play.tricks))
