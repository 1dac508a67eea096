"""Whether a set of deals is the one that a session played."""

from collections.abc import Iterator
from dataclasses import dataclass

from scoring.bridge.facts import Line, SessionFacts
from scoring.bridge.movements.movement import numbered
from scoring.bridge.seats import SEATS, Seat

_FEWEST_LEADS_TO_JUDGE = 6


@dataclass(frozen=True, slots=True)
class StrayLead:
    line: Line
    leader: Seat
    holder: Seat


@dataclass(frozen=True, slots=True)
class LeadCheck:
    checked: int
    strays: list[StrayLead]

    @property
    def suggests_wrong_set(self) -> bool:
        """With the wrong deals, about three leads in four do not fit."""
        return self.checked >= _FEWEST_LEADS_TO_JUDGE and 2 * len(self.strays) > self.checked

    @property
    def words(self) -> str:
        if self.checked == 1 and self.strays:
            return "The only lead is not in the leader’s hand"
        verb = "is" if len(self.strays) == 1 else "are"
        return f"{len(self.strays)} of the {self.checked} leads {verb} not in the leader’s hand"


def check_leads(facts: SessionFacts) -> LeadCheck:
    """A fouled group is left out, since it held other cards."""
    holders = {
        (deal.board, card): seat
        for deal in facts.deals
        for seat in SEATS
        for card in deal.cards(seat)
    }
    checked, strays = 0, []
    for line in sorted(facts.lines, key=lambda line: (line.board, line.ns.order)):
        declarer, holder = line.result.declarer, holders.get((line.board, line.result.lead))
        if declarer and holder and not line.foul_group:
            checked += 1
            if holder is not declarer.left:
                strays.append(StrayLead(line, declarer.left, holder))
    return LeadCheck(checked, strays)


def marking_differences(session: SessionFacts, file: SessionFacts) -> Iterator[str]:
    dealt = {deal.board for deal in file.deals}
    for marking in ("dealer", "vulnerability"):
        if boards := [
            theirs.number
            for theirs in file.boards
            if theirs.number in dealt
            and (ours := session.board_by_number.get(theirs.number))
            and getattr(ours, marking) is not getattr(theirs, marking)
        ]:
            yield (
                f"The file gives another {marking} for {numbered('board', boards)}. "
                "The session’s own stands, and no score has changed."
            )
