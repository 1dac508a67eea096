"""A table's result beside what could be done with all four hands in view."""

from dataclasses import dataclass

from scoring.bridge.contracts import Strain
from scoring.bridge.deal import Deal
from scoring.bridge.seats import SEATS
from scoring.bridge.table_result import TableResult


@dataclass(frozen=True, slots=True)
class SolvedDeal:
    deal: Deal
    # For each entry of `Deal.tricks`, 13 hex digits: declarer's tricks after each of the leader's
    # cards, in the order of `Deal.cards`. Empty until they have been solved.
    leads: str = ""

    def extra_tricks(self, result: TableResult) -> int | None:
        """How many more declarer took than double dummy gives."""
        if not (result.contract and result.declarer) or result.tricks is None:
            return None
        due = self.deal.makeable(result.declarer, result.contract.strain)
        return None if due is None else result.tricks - due

    def lead_fits(self, result: TableResult) -> bool:
        return bool(result.declarer and result.lead in self.deal.cards(result.declarer.left))

    def lead_cost(self, result: TableResult) -> int | None:
        """The tricks that the lead gave away, beside the best lead."""
        if not (self.leads and result.contract and result.declarer and self.lead_fits(result)):
            return None
        at = 13 * (5 * SEATS.index(result.declarer) + tuple(Strain).index(result.contract.strain))
        tricks = [int(digit, 16) for digit in self.leads[at : at + 13]]
        return tricks[self.deal.cards(result.declarer.left).index(result.lead)] - min(tricks)
