"""What an individual means for the evening, in a director's words."""

from collections import Counter
from collections.abc import Iterator

from scoring.bridge.movements.description import span
from scoring.bridge.movements.individual.catalogue import RAINBOW
from scoring.bridge.movements.individual.seating import Individual
from scoring.bridge.movements.individual.validation import validate_individual
from scoring.bridge.movements.movement import numbered
from scoring.bridge.movements.sit_outs import sit_outs_in_words

RAINBOW_MOVES = (
    "North stay. South go up one table, East up two, West down two, and boards down one."
)


def describe_individual(movement: Individual) -> Iterator[str]:
    report, rows = validate_individual(movement), movement.seatings
    if movement.name == RAINBOW:
        yield RAINBOW_MOVES
    cards = Counter(player for row in rows for player in row.players for _ in row.boards)
    played = span([cards[player] for player in movement.everyone], "board")
    yield f"Each player plays {played} of the {len(movement.boards)} in play."
    plays = Counter(board for row in rows for board in row.boards)
    if once := [board for board, times in plays.items() if times == 1]:
        yield f"There will be no second result to compare on {numbered('board', once)}."
    yield from sit_outs_in_words(report.sit_outs, "player")
    groups = sorted({share.tables for share in report.shared_boards})
    sharing = [f"{numbered('Table', tables)} share boards." for tables in groups]
    yield from sharing or ["No boards are shared."]
    for players, rounds in report.repeat_partners:
        yield f"{numbered('Player', players)} are partners in {numbered('round', rounds)}."
    if not report.repeat_partners:
        everyone = 4 * len(rows) == movement.players * (movement.players - 1)
        yield "Everyone partners everyone once." if everyone else "Nobody has a partner twice."
