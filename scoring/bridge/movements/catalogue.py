"""The kinds of movement we can build, the sizes each allows, and half tables."""

from collections import Counter
from dataclasses import dataclass, replace

from scoring.bridge.facts import MAX_BOARDS
from scoring.bridge.figures import counted
from scoring.bridge.movements import howell, mitchell
from scoring.bridge.movements.announcement import announcement
from scoring.bridge.movements.balance import best_arrow_switch
from scoring.bridge.movements.late_pairs import Way, with_late_pair
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.validation import shared_boards
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side

FEWEST_TABLES, MOST_TABLES = 2, 30
USUAL_WEB_ROUNDS = 13

KINDS: dict[str, str] = {
    "mitchell": "Mitchell",
    "skip": "Skip Mitchell",
    "relay": "Share and relay Mitchell",
    "hesitation": "Hesitation Mitchell",
    "web": "Web Mitchell",
    "howell": "Howell",
}

# A Mitchell of that many tables, and one pair more. Nobody chooses these for a full room.
LATE_KINDS = (Way.ROVER.value, Way.APPENDIX.value)
ALL_KINDS = (*KINDS, *LATE_KINDS)

_BUILDERS = {
    "mitchell": mitchell.mitchell,
    "skip": mitchell.mitchell,
    "relay": mitchell.share_and_relay,
    "hesitation": mitchell.hesitation,
    "web": mitchell.web,
    "howell": howell.howell,
}


@dataclass(frozen=True)
class Spec:
    kind: str
    tables: int
    rounds: int | None = None  # None is the natural full length
    boards_per_round: int = 2
    arrow_switch: int | None = 0  # how many last rounds; None is the number that balances best


def possible_rounds(kind: str, tables: int) -> range:
    """Empty where the kind does not suit that many tables."""
    even = tables % 2 == 0
    match kind:
        case "mitchell":
            return range(1, mitchell.most_rounds(tables) + 1)
        case "skip" if even:
            return range(1, tables)
        case "relay" if even:
            return range(1, tables + 1)
        case "hesitation":
            return range(1, tables + 2)
        case "web":
            return range(2, tables) if even else range(3, tables, 2)
        case "howell" if tables <= howell.MOST_TABLES:
            return howell.possible_rounds(tables)
    return range(0)


def build(spec: Spec) -> Movement:
    if spec.kind in LATE_KINDS:
        plain = build(replace(spec, kind="mitchell", arrow_switch=0))
        if spec.tables == FEWEST_TABLES:
            raise Refusal("Two tables are too few to take an extra pair. Play a 3-table Howell.")
        if plain.rounds == 1:
            raise Refusal("An extra pair sits out round 1, so it needs 2 rounds or more.")
        return _switched(with_late_pair(plain, Way(spec.kind))[0], spec)
    rounds = _rounds(spec)
    check_round_length(spec.boards_per_round)
    movement = _BUILDERS[spec.kind](spec.tables, rounds, spec.boards_per_round)
    check_boards_in_play(len(movement.boards), spec.boards_per_round)
    return _switched(movement, spec)


def check_round_length(boards_per_round: int) -> None:
    if not 1 <= boards_per_round <= MAX_BOARDS:
        raise Refusal(f"A round has from 1 to {MAX_BOARDS} boards, not {boards_per_round}.")


def check_boards_in_play(boards: int, boards_per_round: int) -> None:
    if boards > MAX_BOARDS:
        raise Refusal(
            f"That puts {boards:,} boards in play, and a session can have {MAX_BOARDS} at most. "
            f"Play {MAX_BOARDS * boards_per_round // boards} a round or fewer."
        )


def _switched(movement: Movement, spec: Spec) -> Movement:
    rounds = movement.rounds
    if spec.arrow_switch is None:
        return movement.arrow_switched(best_arrow_switch(movement))
    if not 0 <= spec.arrow_switch < rounds:
        raise Refusal(
            f"With {counted(rounds, 'round')}, from 0 to {rounds - 1} can be arrow switched, "
            f"not {spec.arrow_switch}."
        )
    return movement.arrow_switched(spec.arrow_switch)


def with_half_table(
    movement: Movement, side: Side | None = None, table: int | None = None
) -> Movement:
    """Leaves out the pair that starts there.

    Given a choice, it is the pair whose absence saves the most sharing, and then the highest
    numbered: the last East-West in a Mitchell, and a stationary pair in a Howell.
    """
    whole = replace(movement, missing=None)
    first_round = min((row.round for row in whole.seatings), default=0)
    choices = [
        key
        for row in whole.seatings
        for way, key in ((Side.NS, row.ns), (Side.EW, row.ew))
        if row.round == first_round and table in (None, row.table) and side in (None, way)
    ]
    if not choices:
        tables = counted(whole.tables, "table")
        raise Refusal(f"No pair starts at table {table}: the movement has {tables}.")
    sharing = {(share.round, at) for share in shared_boards(whole) for at in share.tables}
    shares = Counter(key for row in whole.seatings if row[:2] in sharing for key in row[2:4])
    return replace(whole, missing=max(choices, key=lambda key: (shares[key], key.order)))


def directions(spec: Spec) -> list[str]:
    """What the director has to set out or announce, beyond the usual move."""
    if spec.kind in LATE_KINDS:
        points = announcement(build(spec))
        return [point.words for point in points if point.topic in ("Moving", "Skip", "Rover")]
    rounds, half = _rounds(spec), spec.tables // 2
    if spec.kind in ("mitchell", "skip") and spec.tables % 2 == 0 and rounds > half:
        return [f"East-West skip a table after round {half}."]
    if spec.kind == "web" and rounds % 2 == 0:
        return [f"East-West skip a table after round {rounds // 2}."]
    resting = f"A set of boards rests between tables {half} and {half + 1}."
    if spec.kind == "relay":
        return [resting]
    if spec.kind == "hesitation":
        if spec.tables % 2 == 0:
            resting = f"Two sets of boards rest between tables {half} and {half + 1}."
        return [f"At table {spec.tables}, East-West stay for a round as North-South.", resting]
    if spec.kind == "howell":
        staying = counted(2 * spec.tables - rounds, "pair")
        return [f"Pairs follow movement cards; {staying} will not move."]
    return []


def _rounds(spec: Spec) -> int:
    kind, tables = spec.kind, spec.tables
    if kind not in KINDS:
        raise Refusal(f"“{kind}” is not a kind of movement. Use one of: {', '.join(ALL_KINDS)}.")
    if not FEWEST_TABLES <= tables <= MOST_TABLES:
        raise Refusal(f"A movement has from {FEWEST_TABLES} to {MOST_TABLES} tables, not {tables}.")
    possible = possible_rounds(kind, tables)
    if not possible:
        needs = {
            "web": "4 or more tables",
            "howell": f"{howell.MOST_TABLES} tables or fewer",
        }.get(kind, "an even number of tables")
        others = " or ".join(KINDS[other] for other in KINDS if possible_rounds(other, tables))
        raise Refusal(f"A {KINDS[kind]} needs {needs}. With {tables} tables, play a {others}.")
    if spec.rounds is None:
        # A web is there to keep a large room to an evening's boards.
        half_the_room = 0 if tables % 2 else tables // 2
        longest = max(USUAL_WEB_ROUNDS, half_the_room) if kind == "web" else possible[-1]
        return min(longest, possible[-1])
    if spec.rounds not in possible:
        allowed = counted(possible[-1], "round")
        if len(possible) > 1:
            bound = "at most" if spec.rounds > possible[-1] and possible[0] == 1 else ""
            allowed = f"{bound or f'from {possible[0]} to'} {allowed}"
            if possible.step == 2:
                allowed = f"an odd number of rounds, from {possible[0]} to {possible[-1]}"
        others = " or ".join(KINDS[k] for k in KINDS if spec.rounds in possible_rounds(k, tables))
        instead = f" For {spec.rounds}, play a {others}." if others else ""
        raise Refusal(
            f"A {KINDS[kind]} of {tables} tables has {allowed}, not {spec.rounds}.{instead}"
        )
    return spec.rounds
