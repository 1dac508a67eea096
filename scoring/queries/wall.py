"""The ranking, cut into screens of one or two columns for a television."""

from dataclasses import dataclass
from itertools import zip_longest
from math import ceil

from scoring.bridge.seats import Side
from scoring.queries.sheets import RankingList

MOST_ROWS = 22
FEWEST_ROWS = 8  # so that a handful of pairs is not drawn enormous
LONGEST_LONE_COLUMN = 14


@dataclass(frozen=True)
class Screen:
    columns: list[RankingList]

    @property
    def rows(self) -> int:
        """To leave room for. The style sheet has a size for each even number."""
        longest = max(len(column.pairs) for column in self.columns)
        return max(FEWEST_ROWS, longest + longest % 2)


def screens_of(lists: list[RankingList]) -> list[Screen]:
    """Two lists stay side by side. A list on its own runs down one column and then the other."""
    screens = []
    for together in _in_twos(lists):
        longest = max(len(ranking.pairs) for ranking in together)
        if len(together) == 2:
            rows = ceil(longest / ceil(longest / MOST_ROWS))
            left, right = (_columns(ranking, rows) for ranking in together)
        else:
            count = 1 if longest <= LONGEST_LONE_COLUMN else 2 * ceil(longest / (2 * MOST_ROWS))
            columns = _columns(together[0], ceil(longest / count))
            left, right = columns[::2], columns[1::2]
        screens += [Screen(list(filter(None, both))) for both in zip_longest(left, right)]
    return screens


def _in_twos(lists: list[RankingList]) -> list[list[RankingList]]:
    """A North-South list waits for its East-West, even after a section with one list."""
    twos: list[list[RankingList]] = []
    for ranking in lists:
        if twos and len(twos[-1]) == 1 and not ranking.title.endswith(Side.NS.words):
            twos[-1].append(ranking)
        else:
            twos.append([ranking])
    return twos


def _columns(ranking: RankingList, rows: int) -> list[RankingList]:
    starts = range(0, len(ranking.pairs), rows)
    return [RankingList(ranking.title, ranking.pairs[start : start + rows]) for start in starts]
