"""Handicaps, typed or from recent results, and the net ranking that they give."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, Self

from scoring.bridge.facts import PairKey
from scoring.bridge.figures import counted, fixed, rounded, show_place
from scoring.bridge.ranking import Standing

FEWEST_SESSIONS = 3  # one lucky night says little about a player
GIVEN_IN_A_FILE = "The handicaps are those of the imported file."


class Source(StrEnum):
    """Where a pair's handicap came from."""

    RESULTS = ""
    PLAYERS = "players"
    MIXED = "mixed"  # one player has a handicap of their own, and the other a rating
    FILE = "file"
    TYPED = "typed"

    @property
    def is_for_the_session(self) -> bool:
        """So nothing that is worked out replaces it unasked."""
        return self in (Source.FILE, Source.TYPED)


_SOURCE_WORDS = {
    Source.RESULTS: "from earlier results",
    Source.PLAYERS: "from the players’ own",
    Source.MIXED: "from one player’s own",
    Source.FILE: "from the imported file",
    Source.TYPED: "typed for this session",
}


@dataclass(frozen=True, slots=True)
class HandicapMethod:
    par: int = 50
    strength: int = 100  # the share of the gap to par that is given, as a percentage
    sessions: int = 10
    given: str = ""  # where a file gave the handicaps, its words for them. None is worked out
    share: int = 100  # how much of a typed handicap is added, as a percentage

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

    def added_for(self, typed: Fraction) -> Fraction:
        return typed * self.share / 100

    def typed_for(self, added: Fraction) -> Fraction:
        return added * 100 / self.share

    def of_players(
        self, seats: Sequence[tuple[Fraction | None, Fraction]]
    ) -> tuple[Fraction, Source]:
        """The mean for two players, each with their own handicap, if they have one, and rating."""
        total = sum(
            self.added_for(own)
            if own is not None
            else (self.par - rating) * Fraction(self.strength, 100)
            for own, rating in seats
        )
        with_own = sum(own is not None for own, _ in seats)
        return rounded(Fraction(total, 2), 2), (Source.RESULTS, Source.MIXED, Source.PLAYERS)[
            with_own
        ]

    def source_of(self, handicap: Fraction | None, stored: str) -> Source | None:
        """None for a pair with no handicap. An import marks its session, and not each pair."""
        if handicap is None or not (stored or self.given or self.strength):
            return None
        return Source(stored or (Source.FILE if self.given else Source.RESULTS))

    def words_with(self, sources: Iterable[str | None]) -> str:
        """`words`, for a session whose pairs' handicaps came from these."""
        counts = Counter(Source(source) for source in sources if source is not None)
        if counts.keys() <= {Source.FILE if self.given else Source.RESULTS}:
            return self.words
        tally = (f"{counts[each]} {words}" for each, words in _SOURCE_WORDS.items() if counts[each])
        sentences = [f"Handicaps: {', '.join(tally)}."]
        if counts[Source.PLAYERS] or counts[Source.MIXED]:
            sentences.append("A pair’s is the mean of its players’.")
        if self.share != 100 and counts.keys() - {Source.RESULTS, Source.FILE}:
            sentences.append(f"Each typed figure counts at {self.share}%.")
        if self.strength and (counts[Source.RESULTS] or counts[Source.MIXED]):
            sentences.append(self.words.replace("A handicap is", "One from results is"))
        return " ".join(sentences)

    @property
    def words(self) -> str:
        if not (self.given or self.strength):
            return "Only typed handicaps count, and none is worked out."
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


def show_source(source: str | None) -> str:
    return "none given" if source is None else _SOURCE_WORDS[Source(source)]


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
