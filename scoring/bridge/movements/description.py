"""What a movement means for the evening, in a director's words."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import pairwise

from scoring.bridge.figures import counted
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.balance import fairness, ranking_balance
from scoring.bridge.movements.movement import Movement, numbered
from scoring.bridge.movements.validation import repeat_meetings, shared_boards

# The most sd a round for each verdict. A Mitchell ranked as one field with no switch has 0.5.
FAIRNESS = ((0, "Perfectly fair"), (0.21, "Very fair"), (0.33, "Fair enough"))


# The least fairness, out of 100, for each verdict.
VERDICTS = ((100, "Perfectly fair"), (80, "Very fair"), (60, "Fair enough"), (0, "Uneven"))
_IN_WORDS = {2: "two", 3: "three"}


def verdict(out_of_100: int) -> str:
    return next(words for least, words in VERDICTS if out_of_100 >= least)


def fairness_in_words(out_of_100: int) -> str:
    return f"{verdict(out_of_100)}: {out_of_100} out of 100."


def in_brief(movement: Movement) -> list[str]:
    """What sets it apart from other movements. Where all is as usual, it says nothing."""
    return [
        *_boards(movement),
        *_who_sits_out(movement),
        *_sharing(movement),
        *_meetings(movement),
        *_arrow_switches(movement),
    ]


def in_full(movement: Movement) -> list[str]:
    """With the same measure of fairness as the offers."""
    *practical, last = describe(movement)
    return [*practical, fairness_in_words(fairness(movement)) if practical else last]


def describe(movement: Movement) -> list[str]:
    """It ends with the balance, which is how books of movements compare them."""
    if not movement.played:
        return ["Nobody plays."]
    return [
        *_boards(movement),
        *(list(_who_sits_out(movement)) or ["Nobody sits out."]),
        *_empty_seat(movement),
        *(list(_sharing(movement)) or ["No boards are shared."]),
        *_meetings(movement),
        _winners(movement),
        *_arrow_switches(movement),
        _fairness(movement),
    ]


def span(counts: Collection[int], thing: str) -> str:
    most = counted(max(counts), thing)
    if min(counts) == max(counts):
        return most
    return f"{min(counts)} {'or' if len(set(counts)) == 2 else 'to'} {most}"


def _boards(movement: Movement) -> Iterator[str]:
    cards = Counter(key for row in movement.played for key in row[2:4] for _ in row.boards)
    played, in_play = list(cards.values()) or [0], len(movement.boards)
    if min(played) == in_play:
        yield f"Everyone plays all {in_play} boards." if in_play > 1 else "Everyone plays 1 board."
    else:
        yield f"Each pair plays {span(played, 'board')} of the {in_play} in play."
    if 2 * max(played) < in_play:
        yield "Pairs have few boards in common, so two sections would compare them better."
    plays = Counter(board for row in movement.played for board in row.boards)
    if once := [board for board, times in plays.items() if times == 1]:
        which = "any board" if len(once) == in_play else numbered("board", once)
        yield f"There will be no second result to compare on {which}."


def _who_sits_out(movement: Movement) -> Iterator[str]:
    seated = Counter(key for row in movement.played for key in row[2:4])
    rounds = movement.rounds
    idle = [rounds - seated[key] for key in movement.pairs if seated[key] < rounds]
    if not idle:
        return
    some = "1 pair sits" if len(idle) == 1 else f"{len(idle)} pairs each sit"
    who = "Every pair sits" if len(idle) == len(movement.pairs) else some
    lengths = {len(row.boards) for row in movement.seatings}
    yield (
        f"{'One pair sits' if len(idle) == 1 else who} out "
        f"{span(idle, 'round')} of {span(lengths, 'board')}."
    )


def _empty_seat(movement: Movement) -> Iterator[str]:
    if first := next((row for row in sorted(movement.seatings) if movement.missing in row), None):
        side = "North-South" if first.ns == movement.missing else "East-West"
        yield f"The missing pair would start {side} at table {first.table}."


def _sharing(movement: Movement) -> Iterator[str]:
    if movement.copies > 1:
        yield f"It needs {_IN_WORDS.get(movement.copies, movement.copies)} copies of the boards."
    groups = sorted({share.tables for share in shared_boards(movement)})
    if len(groups) > 2:
        yield "Several tables share boards, unless you have another copy."
    else:
        yield from (f"{numbered('Table', tables)} share boards." for tables in groups)


def _meetings(movement: Movement) -> Iterator[str]:
    repeats = repeat_meetings(movement)
    if len(repeats) > 2:
        yield f"{len({key for met in repeats for key in met.pairs})} pairs meet opponents again."
    else:
        yield from (met.words for met in repeats)


def _winners(movement: Movement) -> str:
    return "Two winners: North-South and East-West." if movement.winners == 2 else "One winner."


def _arrow_switches(movement: Movement) -> Iterator[str]:
    if switched := switched_rounds(movement):
        pivots = pivot_tables(movement)
        but = f", except at {numbered('table', pivots)}" if pivots else ""
        yield f"Arrow switch in {numbered('round', switched)}{but}."


def switched_rounds(movement: Movement) -> list[int]:
    """A round is switched when every stationary pair sits the other way."""
    tables = defaultdict(set)
    for row in movement.seatings:
        tables[row.ns].add(row.table)
        tables[row.ew].add(row.table)
    sides = movement.starting_sides
    first = min((row.round for row in movement.seatings), default=0)
    # A pair that comes late may first sit in a switched round.
    starters = {key for row in movement.seatings if row.round == first for key in row[2:4]}
    turned = defaultdict(set)
    for row in movement.seatings:
        for side, key in (("NS", row.ns), ("EW", row.ew)):
            if len(tables[key]) == 1 and key in starters:
                turned[row.round].add(sides[key] != side)
    return [round_ for round_, ways in turned.items() if ways == {True}]


def pivot_tables(movement: Movement) -> list[int]:
    """Where East-West stay as North-South after every round, so that none is switched."""
    rounds = grouped(sorted(movement.seatings), lambda row: row.table)
    return [
        table
        for table, rows in rounds.items()
        if len(rows) > 1 and all(row.ew == then.ns for row, then in pairwise(rows))
    ]


def _fairness(movement: Movement) -> str:
    sd = ranking_balance(movement)
    said = next((words for most, words in FAIRNESS if sd <= most * movement.rounds), "Uneven")
    within = " within each direction" if movement.winners == 2 else ""
    each = f", or {sd / movement.rounds:.2f} a round" if sd else ""
    return f"{said}{within}: balance {sd:.2f}{each}, where 0 is perfect."
