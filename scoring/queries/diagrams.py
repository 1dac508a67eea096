"""Deals laid out as compass diagrams, for pages and paper alike."""

from dataclasses import dataclass
from functools import cached_property

from scoring.bridge.contracts import BOOK, Strain
from scoring.bridge.deal import SUITS, Deal
from scoring.bridge.facts import BoardFacts, SessionFacts
from scoring.bridge.par import Par, par_of
from scoring.bridge.seats import SEATS, Seat
from scoring.models import ClubSession
from scoring.queries.access import Sight, may_see, open_records

_LONG_SUIT = 12  # characters, from which its cards are set closer


@dataclass(frozen=True)
class Holding:
    suit: str
    ranks: str

    @property
    def cards(self) -> str:
        return " ".join(self.ranks).replace("T", "10") or "–"

    @property
    def is_long(self) -> bool:
        return len(self.cards) >= _LONG_SUIT


@dataclass(frozen=True)
class ShownHand:
    seat: Seat
    holdings: list[Holding]
    points: int
    vulnerable: bool


@dataclass(frozen=True)
class Diagram:
    deal: Deal
    board: BoardFacts

    @cached_property
    def hands(self) -> list[ShownHand]:
        return [
            ShownHand(
                seat,
                list(map(Holding, SUITS, self.deal.hand(seat))),
                self.deal.points(seat),
                self.board.vulnerability.covers(seat.side),
            )
            for seat in SEATS
        ]

    @property
    def strains(self) -> list[str]:
        return [strain.value for strain in Strain]

    @property
    def levels(self) -> list[tuple[Seat, list[int]]]:
        """For each declarer, the highest contract that makes in each strain, or 0 for none."""
        return [
            (seat, [max((self.deal.makeable(seat, strain) or 0) - BOOK, 0) for strain in Strain])
            for seat in (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)
        ]

    @cached_property
    def par(self) -> Par | None:
        return par_of(self.deal, self.board)


def public_diagram(session: ClubSession, board: BoardFacts) -> Diagram | None:
    """Staff see it no sooner than the public: the scorer may still have the board to play."""
    if not may_see(session, None, Sight.RESULTS):
        return None
    record = session.hand_records.filter(board=board.number).first()
    return Diagram(record.deal, board) if record else None


def public_deal(session: ClubSession, number: int) -> Deal | None:
    """Likewise, and only for one of the session's own boards."""
    if not may_see(session, None, Sight.RESULTS):
        return None
    own = open_records(session).filter(board__in=session.boards.values("number"))
    record = own.filter(board=number).first()
    return record.deal if record else None


def has_deals(session: ClubSession) -> bool:
    return open_records(session).filter(board__in=session.boards.values("number")).exists()


def diagrams_of(session: ClubSession, facts: SessionFacts) -> list[Diagram]:
    """Only the session's own boards: the rest of the set may be played another day."""
    deals = (record.deal for record in open_records(session))
    boards = facts.board_by_number
    return [Diagram(deal, boards[deal.board]) for deal in deals if deal.board in boards]
