"""What happened at one table on one board, before any ruling."""

from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Self

from scoring.bridge.contracts import Contract
from scoring.bridge.points import ns_score, possible_scores
from scoring.bridge.seats import Seat, Vulnerability


class Status(StrEnum):
    PENDING = "pending"
    PLAYED = "played"
    PASSED_OUT = "passed_out"
    NOT_PLAYED = "not_played"


@dataclass(frozen=True, slots=True)
class TableResult:
    status: Status
    score: int | None = None  # signed for North-South; zero is a score and None is not
    contract: Contract | None = None
    declarer: Seat | None = None
    tricks: int | None = None
    lead: str = ""

    @classmethod
    def of_score(cls, score: int) -> Self:
        return cls(Status.PLAYED if score else Status.PASSED_OUT, score)

    @classmethod
    def of_contract(
        cls,
        contract: Contract,
        declarer: Seat,
        tricks: int,
        vulnerability: Vulnerability,
        lead: str = "",
    ) -> Self:
        score = ns_score(contract, declarer, tricks, vulnerability)
        return cls(Status.PLAYED, score, contract, declarer, tricks, lead)

    def contract_score(self, vulnerability: Vulnerability) -> int | None:
        """What the contract makes, which the recorded score may contradict."""
        if self.contract is None or self.declarer is None or self.tricks is None:
            return None
        return ns_score(self.contract, self.declarer, self.tricks, vulnerability)

    def doubt(self, vulnerability: Vulnerability) -> str:
        """Why the score cannot be right, or nothing if it can."""
        if self.score is None:
            return ""
        due = self.contract_score(vulnerability)
        if due is not None and due != self.score:
            return f"{self.contract_words} makes {score_words(due)}, not {score_words(self.score)}"
        if self.score not in possible_scores(vulnerability):
            return f"no contract gives {score_words(self.score)} when {vulnerability.clause}"
        return ""

    @property
    def contract_words(self) -> str:
        """As much as is known of “3NT+1 by N”."""
        if self.contract is None:
            return ""
        outcome = "" if self.tricks is None else self.contract.outcome(self.tricks)
        return f"{self.contract}{outcome}" + (f" by {self.declarer}" if self.declarer else "")

    def __str__(self) -> str:
        if self.status is Status.PLAYED and self.score is not None:
            return ", ".join(filter(None, [self.contract_words, score_words(self.score)]))
        return "no result" if self.status is Status.PENDING else self.status.replace("_", " ")


@lru_cache(maxsize=16384)
def table_result(
    status: str, score: int | None, contract: str, declarer: str, tricks: int | None, lead: str
) -> TableResult:
    """From the plain values in which it is stored."""
    bid = Contract.parse(contract) if contract else None
    by = Seat(declarer) if declarer else None
    return TableResult(Status(status), score, bid, by, tricks, lead)


def score_words(score: int) -> str:
    """The column and the figure, as on paper: “EW 50”."""
    return f"{'NS' if score > 0 else 'EW'} {abs(score)}" if score else "0"


PENDING = TableResult(Status.PENDING)
PASSED_OUT = TableResult(Status.PASSED_OUT, 0)
NOT_PLAYED = TableResult(Status.NOT_PLAYED)
