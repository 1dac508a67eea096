"""Scores that print alike and are placed apart, with enough decimals to show why."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import count
from typing import TypeVar

from scoring.bridge.figures import cut_off, fixed
from scoring.bridge.rules import Percentages, Rules

Entrant = TypeVar("Entrant")


def finer_figures(scores: Mapping[Entrant, Fraction], rules: Rules | None) -> dict[Entrant, str]:
    """For the placed entrants of one list. Percentages follow `rules`, and IMPs take None."""
    is_cut = rules is not None and rules.percentages is Percentages.CUT_OFF

    def show(score: Fraction, places: int) -> str:
        return fixed(cut_off(score, places) if is_cut else score, places).replace("-", "−")

    alike: dict[str, dict[Entrant, Fraction]] = defaultdict(dict)
    for entrant, score in scores.items():
        alike[show(score, 2)][entrant] = score
    finer = {}
    for group in alike.values():
        if len(group) > 1 and len(apart := set(group.values())) > 1:
            places = next(n for n in count(3) if len({show(s, n) for s in apart}) == len(apart))
            finer |= {entrant: show(score, places) for entrant, score in group.items()}
    return finer
