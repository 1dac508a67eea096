"""What the readers and writers of deals have in common."""

from collections.abc import Sequence

from scoring.bridge.deal import Deal
from scoring.bridge.dealing import MOST_BOARDS
from scoring.bridge.facts import BoardFacts, SessionFacts
from scoring.bridge.movements.movement import numbered
from scoring.bridge.refusal import Refusal
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents

Marked = Sequence[tuple[BoardFacts, Deal]]  # in board order


def as_usual(deals: Sequence[Deal]) -> Marked:
    return [(BoardFacts.standard(deal.board), deal) for deal in deals]


def marked_in(facts: SessionFacts) -> Marked:
    """Only its own boards: the rest of a set may be played another day."""
    boards, deals = facts.board_by_number, sorted(facts.deals, key=lambda deal: deal.board)
    return [(boards[deal.board], deal) for deal in deals if deal.board in boards]


def hand_record(marked: Marked, choices: Choices, warnings: Sequence[str] = ()) -> Contents:
    boards, deals = zip(*marked, strict=True)
    facts = SessionFacts((), boards, (), choices.rules(1), deals=deals, date=choices.date)
    return Contents(facts, tuple(warnings))


def in_a_run(marked: Marked, ending: str, first: int) -> list[Deal]:
    """A machine knows a board by its place in the file, so a gap would misdeal the rest."""
    numbers = [deal.board for _, deal in marked]
    if numbers != list(range(first, first + len(numbers))) or numbers[-1] > MOST_BOARDS:
        raise Refusal(
            f"A .{ending} file holds boards from {first} with no gap, up to {MOST_BOARDS}, "
            f"and this set has {numbered('board', numbers)}. Use .pbn or .lin."
        )
    return [deal for _, deal in marked]
