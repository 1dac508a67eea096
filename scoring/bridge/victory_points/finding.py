"""No file states its victory-point scale, so it is found from the matches."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scoring.bridge.figures import Number, counted, rounded
from scoring.bridge.victory_points.scale import (
    CONTINUOUS,
    DISCRETE,
    MOST_LIMITS,
    MOST_MATCH_BOARDS,
    NO_SCALE,
    VpScale,
)

LARGEST_LIMIT = 999
SLIPS_SOUGHT_AMONG = range(8, 201)  # different results: fewer prove nothing, and more take long


class PublishedMatch(NamedTuple):
    net: Number  # the first side's IMPs less the second's
    points: tuple[Number, Number]
    boards: int | None = None


@dataclass(frozen=True, slots=True)
class FoundScale:
    scale: VpScale
    match_boards: int | None = None  # set where the matches' own lengths do not give the points

    @property
    def words(self) -> str:
        """“the WBF's continuous scale for 8 boards”."""
        if self.scale.limits:
            return f"{self.scale.words}, worked out from the matches"
        if self.match_boards is None:
            return self.scale.words
        return f"{self.scale.words} for {counted(self.match_boards, 'board')}"

    def fits(self, match: PublishedMatch) -> bool:
        boards = self.match_boards or match.boards
        return self.scale.for_imps(match.net, boards) == match.points[0]


def find_scale(
    published: Iterable[PublishedMatch], among: Sequence[VpScale] | None = None
) -> FoundScale | None:
    """The first that fits every match: a WBF scale, net IMPs, or a table made to fit.

    Failing those, it is whichever fits most of them, so that a slip in one match shows
    up as that. `among` names the only scales to try, when just the length of a match is sought.
    """
    matches = _ordinary(list(dict.fromkeys(published)))
    if not matches:
        return None
    candidates = _candidates(matches, among or (CONTINUOUS, DISCRETE, NO_SCALE))
    for found in candidates:
        if all(map(found.fits, matches)):
            return found
    if not among and (table := _table_fitting(matches)):
        return FoundScale(table)
    if not among:
        candidates += map(FoundScale, _tables_but_for_a_slip(matches))
    best = max(candidates, key=lambda found: sum(map(found.fits, matches)))
    return best if 2 * sum(map(best.fits, matches)) > len(matches) else None


def _ordinary(matches: list[PublishedMatch]) -> list[PublishedMatch]:
    """A ruling, a fine or half a match shares an unusual total, and says nothing of the scale."""
    played = [match for match in matches if match.net or any(match.points)]
    totals = Counter(sum(match.points) for match in played)
    usual = max(totals, key=lambda total: (totals[total], total), default=None)
    return [match for match in played if sum(match.points) == usual]


def _candidates(matches: list[PublishedMatch], scales: Sequence[VpScale]) -> list[FoundScale]:
    known = all(1 <= (match.boards or 0) <= MOST_MATCH_BOARDS for match in matches)
    as_played = [FoundScale(scale) for scale in scales if known or not scale.needs_boards]
    return as_played + [
        FoundScale(scale, boards)
        for scale in scales
        if scale.needs_boards
        for boards in range(1, MOST_MATCH_BOARDS + 1)
    ]


def _tables_but_for_a_slip(matches: list[PublishedMatch]) -> Iterator[VpScale]:
    if len(matches) in SLIPS_SOUGHT_AMONG:
        for at in range(len(matches)):
            if table := _table_fitting(matches[:at] + matches[at + 1 :]):
                yield table


def _table_fitting(matches: list[PublishedMatch]) -> VpScale | None:
    """Each limit is the lowest that the matches allow."""
    count, odd = divmod(sum(matches[0].points), 2)
    if odd or not 1 <= count <= MOST_LIMITS:
        return None
    wins = [(abs(int(rounded(match.net))), max(match.points)) for match in matches]
    limits = [-1]
    for points in range(count, 2 * count):
        limits.append(max([limits[-1] + 1, *(margin for margin, won in wins if won <= points)]))
    table = VpScale.typed(limits[1:])
    fits = limits[-1] <= LARGEST_LIMIT and all(map(FoundScale(table).fits, matches))
    return table if fits else None
