"""A file's warnings, kept to what a person would read."""

import re
from collections import Counter
from collections.abc import Iterable

from scoring.bridge.refusal import clipped

MOST_OF_A_KIND = 20
MOST_WARNINGS = 100

_PARTICULARS = re.compile(r"“[^”]*”|\S*[0-9]\S*")


def abridged(warnings: Iterable[str]) -> tuple[str, ...]:
    """A fault on every line must not bury a rare one, so each kind has a limit of its own."""
    kept: list[str] = []
    kinds: Counter[str] = Counter()
    unshown = 0
    for warning in map(clipped, warnings):
        kinds[kind := _PARTICULARS.sub("", warning)] += 1
        if kinds[kind] <= MOST_OF_A_KIND and len(kept) < MOST_WARNINGS:
            kept.append(warning)
        else:
            unshown += 1
    if unshown:
        more = "is 1 more warning" if unshown == 1 else f"are {unshown:,} more warnings"
        kept.append(f"There {more}, not shown.")
    return tuple(kept)
