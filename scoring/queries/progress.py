"""How far a session has got."""

from dataclasses import dataclass

from scoring.bridge.doubts import missing_lines
from scoring.bridge.facts import SessionFacts
from scoring.bridge.figures import counted
from scoring.bridge.movements.movement import numbered

MOST_BOARDS_NAMED = 8


@dataclass(frozen=True)
class Progress:
    entered: int
    missing: int
    pairs: int
    unnamed: int


def progress_of(facts: SessionFacts) -> Progress:
    missing = sum(line.is_blank for line in facts.lines)
    unnamed = sum(len(pair.players) < 2 for pair in facts.pairs)
    return Progress(len(facts.lines) - missing, missing, len(facts.pairs), unnamed)


def missing_note(facts: SessionFacts) -> str:
    """What a ranking lacks on the boards that it counts. “Not played” is not missing."""
    if not (missing := missing_lines(facts)):
        return ""
    count, few = sum(map(len, missing.values())), len(missing) <= MOST_BOARDS_NAMED
    boards = numbered("board", missing) if few else counted(len(missing), "board")
    return f"{counted(count, 'result')} {'is' if count == 1 else 'are'} missing, on {boards}."


def empty_boards_note(facts: SessionFacts) -> str:
    """A traveller may have been lost, or the board never played. Nobody has said which."""
    empty = {line.board for line in facts.lines if line.is_blank} - facts.counted_by_board.keys()
    return f"Nothing is counted on {numbered('board', empty)}: no results are in." if empty else ""
