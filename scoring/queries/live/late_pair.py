"""What can be done for an extra pair as the night stands, and what to tell the room."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Max

from scoring.bridge.facts import PairKey
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.byes import with_sit_outs_as_a_seat
from scoring.bridge.movements.late_pairs import Way, late_pairs_in, with_late_pair
from scoring.bridge.movements.late_words import Telling, telling
from scoring.bridge.movements.movement import Movement
from scoring.bridge.movements.sides import home_sides
from scoring.bridge.night import is_automatic
from scoring.bridge.refusal import Refusal
from scoring.models import Entry, Play, Section, TravellerRow
from scoring.models.incident import JOINING_KINDS, IncidentKind
from scoring.queries.night import boards_of, movement_as_numbered


@dataclass(frozen=True)
class Plan:
    way: Way
    movement: Movement  # with the pair in it
    pair: PairKey
    first_round: int


class Room:
    """One section at this moment. Raises `Refusal` if it has no movement."""

    def __init__(self, section: Section) -> None:
        if (movement := section.movement) is None:
            raise Refusal(
                "There is no movement to change. Type the new pair’s number on the travellers, "
                "like anybody else’s."
            )
        self.section, self.movement = section, movement
        self.late = late_pairs_in(movement)
        self.pairs = {pair.key._replace(section=""): pair.pk for pair in section.pairs.all()}
        rows = TravellerRow.objects.filter(ns__section=section).select_related("board")
        self.rows = list(rows.order_by("table", "board__number"))
        self.last_round = last_round_of(section, movement)

    @cached_property
    def begun(self) -> tuple[int, str]:
        """The latest round known to have begun, or 0, and how that is known."""
        session_id, letter = self.section.session_id, self.section.letter
        signs = [
            (row.round, f"table {row.table} has a result on board {row.board.number}")
            for row in self.rows
            if row.round and row.score is not None
        ]
        waiting = Entry.objects.filter(
            table__session=session_id, table__section=letter, state=Entry.State.HELD
        )
        held = waiting.aggregate(latest=Max("round"))["latest"] or 0
        signs.append((held, "a result from it is waiting for the director"))
        clocks = Play.objects.filter(session=session_id).values_list("clock_round", flat=True)
        signs += [(round_, "the clock has reached it") for round_ in clocks]
        return max(signs, key=lambda sign: sign[0])

    @cached_property
    def empty_seat(self) -> PairKey | None:
        seated = with_sit_outs_as_a_seat(self.movement)
        empty = (key for key in seated.starting_sides if key not in self.pairs)
        return seated.missing or min(empty, default=None)

    @property
    def ways(self) -> list[Way]:
        """Those worth trying. A pair that has nobody to play comes before any other change."""
        if self.empty_seat:
            return [Way.EMPTY_SEAT]
        if [*self.late.values()] == [Way.ROVER]:
            return [Way.ADDED_TABLE]
        if self.late:
            raise Refusal("The movement has taken two extra pairs, and has no room for a third.")
        if not home_sides(self.movement):
            raise Refusal(
                "Every seat is taken, and a rover or an appendix needs a Mitchell in which pairs "
                "keep their direction. If play has not begun, change the movement."
            )
        return [Way.ROVER, Way.APPENDIX]

    def earliest(self, way: Way) -> int:
        """A pair that was sitting out can start late on a round. No other table is disturbed."""
        begun = self.begun[0]
        if way is Way.EMPTY_SEAT:
            return max(begun, 1)
        return max(begun + (way is not Way.ADDED_TABLE), 2)

    def plan(self, way: Way, first_round: int) -> Plan:
        if way not in self.ways:
            raise Refusal("That no longer fits, because the movement has changed. Choose again.")
        if first_round < self.earliest(way) and first_round <= self.begun[0]:
            begun, sign = self.begun
            raise Refusal(f"Round {begun} has begun: {sign}. {self._too_late(way)}")
        if first_round > self.last_round:
            raise Refusal(f"Round {self.last_round} is the last.")
        if self.empty_seat:
            return Plan(way, self.movement, self.empty_seat, first_round)
        movement, key = with_late_pair(
            self.movement, way, first_round, self._closed(), self._taken()
        )
        if way is Way.APPENDIX:
            self._require_no_move(first_round)
            first_round = 1  # their place in it is the added table, where a second pair may come
        return Plan(way, movement, key, first_round)

    def offers(self) -> tuple[list[Plan], list[tuple[Way, str]]]:
        """The ways that fit, each from its earliest round, and why each of the others does not."""
        plans, reasons = [], []
        for way in self.ways:
            first = 2 if way is Way.APPENDIX else self.earliest(way)
            try:
                plans.append(self.plan(way, min(first, self.last_round)))
            except Refusal as refusal:
                reasons.append((way, str(refusal)))
        return plans, reasons

    def _too_late(self, way: Way) -> str:
        if way is Way.APPENDIX:
            return "It has to come before the first move."
        if (earliest := self.earliest(way)) > self.last_round:
            return "No round is left."
        return f"They can start in round {earliest}."

    def _require_no_move(self, first_round: int) -> None:
        if first_round > 2:
            raise Refusal("An appendix must begin before the first move. After that, add a rover.")
        if row := next((row for row in self.rows if (row.round or 0) > 1 and is_kept(row)), None):
            raise Refusal(
                f"An appendix moves everybody, and board {row.board.number} already has something "
                f"entered for round {row.round}, at table {row.table}."
            )

    def _closed(self) -> set[tuple[int, int]]:
        """Rounds and tables that a repair, an absence or the scorer has touched."""
        boards = boards_of(self.section, self.movement)
        lines = grouped(self.rows, lambda row: (row.round, row.table))
        closed = set()
        for round_, table, ns, ew, numbers in self.movement.seatings:
            rows, due = lines.get((round_, table), []), {self.pairs.get(ns), self.pairs.get(ew)}
            is_as_planned = len(rows) == len(boards.keys() & numbers) and all(
                row.is_blank and {row.ns_id, row.ew_id} == due for row in rows
            )
            if not is_as_planned and round_ <= self.last_round:
                closed.add((round_, table))
        return closed

    def _taken(self) -> set[PairKey]:
        """A pair that was added under Names, and has no lines, may be this very one."""
        playing = {pair for row in self.rows for pair in (row.ns_id, row.ew_id)}
        return {key for key, pk in self.pairs.items() if pk in playing}


def is_kept(row: TravellerRow) -> bool:
    """Whether it holds something that a person put there."""
    return row.score is not None or not (
        row.is_blank or is_automatic(row.ruling, row.ruling_reason)
    )


def last_round_of(section: Section, movement: Movement) -> int:
    """The last that is not cancelled."""
    incidents = section.incidents.all()
    cancelled = [each.round for each in incidents if each.kind == IncidentKind.CANCELLED]
    return min([max(row.round for row in movement.seatings), *(n - 1 for n in cancelled if n)])


def arrivals_in(section: Section) -> dict[PairKey, int]:
    """The first round of each pair that was not in the movement at the start.

    Callers with several sections prefetch `pairs` and `incidents__board`, here and below.
    """
    keys = {pair.pk: pair.key._replace(section="") for pair in section.pairs.all()}
    return {
        keys[each.pair_id]: each.round
        for each in section.incidents.all()
        if each.kind in JOINING_KINDS and each.pair_id and each.round
    }


def tellings_of(section: Section) -> dict[PairKey, Telling]:
    """For each late pair, the latest first. A session may also have started with one."""
    if (movement := movement_as_numbered(section)) is None:
        return {}
    present = {pair.key._replace(section="") for pair in section.pairs.all()}
    firsts = dict.fromkeys(late_pairs_in(movement), 1) | arrivals_in(section)
    last = last_round_of(section, movement)
    return {
        key: telling(movement, key, firsts, last)
        for key in reversed(firsts)
        if key in present and key in movement.pairs
    }
