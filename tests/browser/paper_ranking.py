"""A night worked out as on paper, from the Laws and the manual. It uses nothing of clubscore's."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

VULNERABLE = "- NS EW NSEW NS EW NSEW - EW NSEW - NS NSEW - NS EW".split()  # noqa: SIM905 (Law 2)


class Played(NamedTuple):
    contract: str  # "4S", "3NTX" or "PASS"
    by: str | None = None
    tricks: int | None = None


class Averages(NamedTuple):
    ns: int
    ew: int


def north_south_score(board, played):
    """Law 77, without redoubles or grand slams."""
    if played.contract == "PASS":
        return 0
    is_vulnerable = played.by in VULNERABLE[(board - 1) % 16]
    level, strain = int(played.contract[0]), played.contract[1:].rstrip("X")
    is_doubled, over = played.contract.endswith("X"), played.tricks - 6 - level
    if over < 0 and is_doubled:
        score = -sum(([200, 300, 300] if is_vulnerable else [100, 200, 200])[:-over])
    elif over < 0:
        score = over * (100 if is_vulnerable else 50)
    else:
        a_trick = 20 if strain in "CD" else 30
        score = (level * a_trick + 10 * (strain == "NT")) * (2 if is_doubled else 1)
        score += (500 if is_vulnerable else 300) if score >= 100 else 50
        score += (750 if is_vulnerable else 500) * (level == 6)
        score += 50 + over * (200 if is_vulnerable else 100) if is_doubled else over * a_trick
    return score if played.by in "NS" else -score


def percentages(lines):
    """By pair, from each line's result by (board, North-South, East-West)."""
    travellers = defaultdict(dict)
    for (board, *pairs), result in lines.items():
        travellers[board][tuple(pairs)] = result
    most = max(map(len, travellers.values()))
    earned, awarded = defaultdict(list), defaultdict(list)
    for board, traveller in travellers.items():
        scores = {
            pairs: north_south_score(board, result)
            for pairs, result in traveller.items()
            if isinstance(result, Played)
        }
        for (ns, ew), result in traveller.items():
            if isinstance(result, Averages):
                awarded[ns].append(result.ns)
                awarded[ew].append(result.ew)
                continue
            own = scores[ns, ew]
            points = sum(2 * (own > other) + (own == other) for other in scores.values()) - 1
            neuberg = Fraction((points + 1) * most, len(scores)) - 1
            earned[ns].append(100 * neuberg / (2 * (most - 1)))
            earned[ew].append(100 - earned[ns][-1])
    return {pair: _mean([*own, *_averages(awarded[pair], own)]) for pair, own in earned.items()}


def _averages(awards, earned):
    """Law 12C2(c): average-plus and average-minus follow a pair that does better, or worse."""
    return [{60: max, 40: min}[award](Fraction(award), _mean(earned)) for award in awards]


def _mean(figures):
    return sum(figures) / len(figures)


def ranking(lines):
    """Each pair's place in its own direction, and its percentage."""
    percent = percentages(lines)
    return {
        pair: (1 + sum(percent[other] > own for other in percent if other[-2:] == pair[-2:]), own)
        for pair, own in percent.items()
    }
