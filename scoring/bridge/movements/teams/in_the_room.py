"""A teams movement as the room sees it: what to announce, the boards, and each table's card."""

from dataclasses import replace

from scoring.bridge.movements.announcement import Point
from scoring.bridge.movements.board_plan import Place
from scoring.bridge.movements.movement import Movement, Seating
from scoring.bridge.movements.table_cards import TableCard, table_cards
from scoring.bridge.movements.teams.description import AT_HOME, PLAY_IT_OUT, whist_moves
from scoring.bridge.movements.teams.seating import WHIST

VISITING = "East-West go to their opponents’ table."


def moving_points(movement: Movement) -> list[Point]:
    """A team that was renumbered or removed spoils the pattern."""
    rows = movement.played
    are_at_home = all(row.ns.number == row.table for row in rows)
    staying = AT_HOME if are_at_home else "North-South stay at their tables."
    if movement.name != WHIST:
        return [Point("Moving", f"{staying} {VISITING}")]
    first, *later = "East-West go where the movement cards say.", "The boards follow the cards too."
    if are_at_home and len(rows) == len(movement.seatings) and rows[0].boards:
        first, *later = whist_moves(movement)
    return [
        Point("Seats", f"{staying} {first}"),
        Point("Moving", " ".join(later)),
        Point("The last round", PLAY_IT_OUT),
    ]


def other_tables(rows: list[Seating]) -> dict[tuple[int, int], int]:
    """By round and table, where the same match is being played on the same boards."""
    tables = {(row.round, row.ns.number, row.ew.number, row.boards): row.table for row in rows}
    return {
        (number, table): other
        for (number, ns, ew, boards), table in tables.items()
        if (other := tables.get((number, ew, ns, boards)))
    }


def first_boards(movement: Movement) -> list[Place]:
    """The two tables of a match start with half of its boards each."""
    first, rows = min(row.round for row in movement.played), dict[int, Seating]()
    for row in movement.played:
        if row.round == first:
            rows.setdefault(row.table, row)  # a short triangle's table has two
    others, places = other_tables(list(rows.values())), []
    for table, row in sorted(rows.items()):
        boards, note, half = row.boards, "In a triangle", -(-len(row.boards) // 2)
        if other := others.get((first, table)):
            boards = boards[:half] if table < other else boards[half:]
            note = f"Swap with table {other}"
        places.append(Place(table, (boards,), note))
    return places


def team_table_cards(movement: Movement) -> list[TableCard]:
    others = other_tables(movement.played)
    byes = {row[:2] for row in movement.seatings} - {row[:2] for row in movement.played}

    def note(place: tuple[int, int]) -> str:
        if place in byes:
            return "Bye"
        return f"Swap boards with table {others[place]}" if place in others else ""

    return [
        TableCard(card.table, [replace(ln, note=note((ln.round, card.table))) for ln in card.lines])
        for card in table_cards(movement)
    ]
