from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

Item = TypeVar("Item")
Key = TypeVar("Key")


def grouped(items: Iterable[Item], by: Callable[[Item], Key]) -> dict[Key, list[Item]]:
    """In the order given. Unlike `itertools.groupby`, it needs no sorting first."""
    groups = defaultdict(list)
    for item in items:
        groups[by(item)].append(item)
    return dict(groups)
