"""Handicaps from recent results, and the net ranking that they give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from scoring.bridge.facts import PairKey
from scoring.bridge.figures import counted, fixed, rounded, show_place
from scoring.bridge.ranking import Standing

FEWEST_SESSIONS = 3  # one lucky night says little about a player
GIVEN_IN_A_FILE = "The handicaps are those of the imported file."


@dataclass(frozen=True, slots=True)
class HandicapMethod:
    par: int = 50
    strength: int = 100  # the share of the gap to par that is given, as a percentage
    sessions: int = 10
    given: str = ""  # where a file gave the handicaps, its words for them. None is worked out

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any]) -> Self | None:
        return cls(**stored) if stored else None

    @property
    def fewest_sessions(self) -> int:
        return min(FEWEST_SESSIONS, self.sessions)

    def rating(self, percents: Sequence[Fraction]) -> Fraction:
        """`percents` are one player's, latest first."""
        if len(percents) < self.fewest_sessions:
            return Fraction(self.par)
        recent = percents[: self.sessions]
        return Fraction(sum(recent), len(recent))

    def handicap(self, first: Fraction, second: Fraction) -> Fraction:
        """From two ratings. To 0.01, so that the printed score and handicap add up to the net."""
        return rounded(Fraction(self.strength, 100) * (self.par - (first + second) / 2), 2)

    @property
    def words(self) -> str:
        return self.given or (
            f"A handicap is {self.strength}% of the gap from the two players’ mean rating to a par "
            f"of {self.par}%. A rating is the mean score in a player’s last "
            f"{counted(self.sessions, 'session')} before this day, or par for a player with fewer "
            f"than {self.fewest_sessions}."
        )


@dataclass(frozen=True, slots=True)
class Net:
    """A pair's result after its handicap."""

    handicap: Fraction
    percent: Fraction
    place: int | None
    tied: bool

    @property
    def place_words(self) -> str:
        return show_place(self.place, self.tied)

    @property
    def handicap_words(self) -> str:
        return show_handicap(self.handicap)


def show_handicap(handicap: Fraction) -> str:
    return "+" * (handicap > 0) + fixed(handicap).replace("-", "−")


def net_results(
    standings: Sequence[Standing], handicaps: Mapping[PairKey, Fraction]
) -> dict[PairKey, Net]:
    """For one ranking list. Only a pair with a scratch place gets a net one."""
    percents = {s.pair: s.percent + handicaps[s.pair] for s in standings if s.percent is not None}
    placed = {s.pair for s in standings if s.place is not None and s.pair in percents}
    order = sorted((percents[pair] for pair in placed), reverse=True)
    first: dict[Fraction, int] = {}
    last: dict[Fraction, int] = {}
    for place, percent in enumerate(order, start=1):
        first.setdefault(percent, place)
        last[percent] = place
    return {
        pair: Net(handicaps[pair], percent, first[percent], first[percent] < last[percent])
        if pair in placed
        else Net(handicaps[pair], percent, None, False)
        for pair, percent in percents.items()
    }
