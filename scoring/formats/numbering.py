"""Whether North-South 3 and East-West 3 are one pair or two, and how many winners follow."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from scoring.bridge.facts import Line, PairKey, PairLine, SessionFacts
from scoring.bridge.grouped import grouped
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side

_MOST_BOARDS_NAMED = 12


class Numbering(StrEnum):
    SHARED = "shared"
    APART = "apart"


def settle_numbering(
    lines: Sequence[Line], chosen: Numbering | None = None, as_written: bool = False
) -> list[Line]:
    """The same lines, with each pair's final key.

    They come with the keys as written: `PairLine.ALL` wherever the file gives a bare number.
    `as_written` is for our own files, which give every direction that there is.
    """
    sections = grouped(lines, lambda line: line.ns.section)

    def numbering_of(section: str) -> Numbering:
        if as_written:
            return Numbering.APART if _has_directions(sections[section]) else Numbering.SHARED
        return _detect(sections[section], f" of section {section}" * (len(sections) > 1))

    numbering = {section: chosen or numbering_of(section) for section in sections}

    def settled(line: Line, side: Side) -> PairKey:
        if numbering[line.ns.section] is Numbering.APART:
            return _apart(line, side)
        return line.pair(side)._replace(line=PairLine.ALL)

    return [line._replace(ns=settled(line, Side.NS), ew=settled(line, Side.EW)) for line in lines]


def count_winners(lines: Sequence[Line]) -> int:
    """Two where directions are numbered apart and no pair sits both ways."""
    ns, ew = {line.ns for line in lines}, {line.ew for line in lines}
    apart = all(pair.line is not PairLine.ALL for pair in ns | ew)
    return 2 if apart and ns.isdisjoint(ew) else 1


def check_seats_by_line(places: Sequence[int], facts: SessionFacts) -> None:
    """The engine refuses these too, but it cannot name `places`, the lines of the file."""
    first_at: dict[tuple[int, PairKey], int] = {}
    for at, (place, line) in enumerate(zip(places, facts.lines, strict=True)):
        where = f"Line {place}: Pair"
        if line.ns == line.ew:
            raise Refusal(
                f"{where} {facts.label(line.ns)} cannot play against itself on board {line.board}."
            )
        for pair in map(line.pair, filter(line.counts_for, Side)):
            if (first := first_at.setdefault((line.board, pair), at)) != at:
                raise Refusal(
                    f"{where} {facts.label(pair)} would be counted twice on board {line.board}: "
                    f"here and on line {places[first]}."
                )


def _apart(line: Line, side: Side) -> PairKey:
    pair = line.pair(side)
    return pair._replace(line=PairLine(side)) if pair.line is PairLine.ALL else pair


def _has_directions(lines: list[Line]) -> bool:
    return any(line.pair(side).line is not PairLine.ALL for line in lines for side in Side)


def _detect(lines: list[Line], of_section: str) -> Numbering:
    if _has_directions(lines):
        pairs = {_apart(line, side) for line in lines for side in Side}
        reused = len({pair.number for pair in pairs}) < len(pairs)
        return Numbering.APART if reused else Numbering.SHARED
    if 2 * len(_boards_with_a_number_both_ways(lines)) > len({line.board for line in lines}):
        return Numbering.APART
    # A pair that played a board at the wrong table also has a line for it that does not count.
    boards = _boards_with_a_number_both_ways(line for line in lines if line.counts)
    if not boards:
        return Numbering.SHARED
    named = ", ".join(
        f"{board} (pair {pair})" for board, pair in sorted(boards.items())[:_MOST_BOARDS_NAMED]
    )
    raise Refusal(
        f"The same number sits both North-South and East-West on board{'s' * (len(boards) > 1)} "
        f"{named}{' and more' * (len(boards) > _MOST_BOARDS_NAMED)}{of_section}, but not on the "
        "others. If that is a typing slip, correct it. If each direction has its own numbers, "
        "give --numbering apart."
    )


def _boards_with_a_number_both_ways(lines: Iterable[Line]) -> dict[int, int]:
    ns, ew = set(), set()
    for line in lines:
        ns.add((line.board, line.ns.number))
        ew.add((line.board, line.ew.number))
    return dict(sorted(ns & ew, reverse=True))
