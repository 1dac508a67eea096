"""What a movement for teams means for the evening, in a director's words."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from scoring.bridge.figures import counted
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.description import span
from scoring.bridge.movements.movement import Movement, numbered
from scoring.bridge.movements.sit_outs import sit_outs_in_words
from scoring.bridge.movements.teams.seating import WHIST
from scoring.bridge.movements.teams.validation import validate_teams

AT_HOME = "Each team’s North-South stay at the table of its number."
PLAY_IT_OUT = "The last round completes the first round’s matches, so do not stop early."
EXCHANGE = "The two tables of a match exchange their boards during the round."


def describe_teams(movement: Movement) -> Iterator[str]:
    yield AT_HOME
    if movement.name == WHIST:
        yield from whist_moves(movement)
        yield PLAY_IT_OUT
    else:
        yield EXCHANGE
    yield from teams_in_brief(movement)


def teams_in_brief(movement: Movement) -> Iterator[str]:
    """What there is to choose between movements by."""
    report = validate_teams(movement)
    if movement.copies > 1:
        yield f"It needs {movement.copies} copies of the boards, or else matches share them."
    cards = Counter(row.ns for row in movement.played for _ in row.boards)
    played = [cards[key] for key in movement.pairs if key.line == "NS"]
    yield f"Each team plays {span(played, 'board')} of the {len(movement.boards)} in play."
    yield from sit_outs_in_words(report.sit_outs, "team")
    missed = Counter(team for teams in report.never_meet for team in teams)
    if missed:
        unmet = span([missed[team] for team in report.sit_outs], "other team")
        yield f"Each team does not meet {unmet}."
    elif movement.tables > 2:
        yield "Every team meets every other."


def whist_moves(movement: Movement) -> Iterator[str]:
    """Every table of a Whist moves alike, so table 1 tells the whole story."""
    tables, rows = movement.tables, [row for row in movement.seatings if row.table == 1]

    def down(steps: int) -> str:
        return f"down {counted(steps % tables, 'table')}"

    def move(visitors: int, sets: int) -> str:
        return f"East-West go {down(visitors)} and the boards {down(sets)}"

    yield f"To start, East-West go {down(rows[0].ew.number - 1)} from their own."
    steps = {
        row.round: move(
            then.ew.number - row.ew.number, (then.boards[0] - row.boards[0]) // len(row.boards)
        )
        for row, then in pairwise(rows)
    }
    for words, rounds in grouped(steps, steps.__getitem__).items():
        every = len(rounds) == len(steps) > 1
        yield f"After {'each round' if every else numbered('round', rounds)}, {words}."
