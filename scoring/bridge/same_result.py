"""Whether two people who entered one table's result agree."""

from scoring.bridge.notation import Reading


def is_same_result(one: Reading, other: Reading) -> bool:
    """The lead does not count, and a bare score agrees with any contract that gives it."""
    if one.average or other.average:
        return one.average == other.average
    a, b = one.result, other.result
    if (a.status, a.score) != (b.status, b.score):
        return False
    details = zip(
        (a.contract, a.declarer, a.tricks), (b.contract, b.declarer, b.tricks), strict=True
    )
    return all(mine is None or theirs is None or mine == theirs for mine, theirs in details)
