"""The last step of an entry's working: its sessions' shares, added up."""

from collections.abc import Iterable
from fractions import Fraction

from scoring.bridge.combined.plan import Total
from scoring.bridge.combined.ranking import Combined, Entry
from scoring.bridge.figures import in_working, signed_in_working


def total_working(event: Combined, entry: Entry) -> str:
    shares = [each.share for each in entry.outings.values() if each.share]
    points, carried = [each.points for each in shares], [entry.carry_over] * bool(entry.carry_over)
    if event.plan.total is Total.MEAN:
        sum_ = f"{_bracketed(points)} ÷ {in_working(entry.out_of)}"
        sum_ += "".join(f" {'−' if each < 0 else '+'} {in_working(abs(each))}" for each in carried)
    elif entry.out_of:
        sum_ = f"{_bracketed(points + carried)} ÷ {_bracketed([each.out_of for each in shares])}"
    else:
        sum_ = _added(points + carried)
    note = "".join(f"With a carry-over of {signed_in_working(each)}: " for each in carried)
    return f"{note}{sum_} = {event.figure(entry.score)}."


def _added(terms: Iterable[Fraction]) -> str:
    return " + ".join(map(in_working, terms)).replace("+ −", "− ")


def _bracketed(terms: list[Fraction]) -> str:
    return f"({_added(terms)})" if len(terms) > 1 else _added(terms)
