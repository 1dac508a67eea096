"""Adjusted scores (Law 12) and their notation.

Each side gets its own award. An artificial award is a percentage of the top. An assigned award is
a score, or several with weights, each with its contract if the director gave one. A ruling whose
sides are assigned different scores is split.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple, Self

from scoring.bridge import weights
from scoring.bridge.contracts import Contract
from scoring.bridge.figures import Number, short
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Seat, Side, Vulnerability
from scoring.bridge.table_result import Status, TableResult

AVERAGE_PLUS, AVERAGE, AVERAGE_MINUS = 60, 50, 40
HIGHEST_SCORE = 7600
# The reason on a result that a change of movement left unscored. Stored rows hold these words.
SET_ASIDE = "Set aside: the movement has no place for this result."

Outcomes = tuple[tuple[Number, int], ...]  # each a weight, and a score signed for North-South


@dataclass(frozen=True, slots=True)
class Artificial:
    percent: int

    def __post_init__(self) -> None:
        if not 0 <= self.percent <= 100:
            raise Refusal(f"An artificial score runs from 0% to 100%, not {self.percent}%.")

    def __str__(self) -> str:
        return f"A{self.percent}"


class Play(NamedTuple):
    """The contract behind an assigned score."""

    contract: Contract
    declarer: Seat
    tricks: int

    def __str__(self) -> str:
        return f"{self.contract}{self.contract.outcome(self.tricks)} {self.declarer}"


@dataclass(frozen=True, slots=True)
class Assigned:
    outcomes: Outcomes
    plays: tuple[Play | None, ...] = ()  # one for each outcome, or empty if none has a contract

    @classmethod
    def of(cls, results: Iterable[tuple[Number, TableResult]]) -> Self:
        outcomes = []
        plays: list[Play | None] = []
        for weight, result in results:
            outcomes.append((weight, result.score or 0))
            if result.contract and result.declarer and result.tricks is not None:
                plays.append(Play(result.contract, result.declarer, result.tricks))
            else:
                plays.append(None)
        return cls(tuple(outcomes), tuple(plays) if any(plays) else ())

    def __post_init__(self) -> None:
        total = sum(weight for weight, _ in self.outcomes)
        if total != 1:
            raise Refusal(f"The weights add up to {short(total * 100, 4)}%, not 100%.")
        for weight, score in self.outcomes:
            if weight <= 0:
                raise Refusal("Each weight must be more than 0%.")
            if abs(score) > HIGHEST_SCORE:
                raise Refusal(f"{score} is beyond the highest score in bridge, {HIGHEST_SCORE}.")

    @property
    def results(self) -> list[tuple[Number, TableResult]]:
        """Each outcome's weight, and the outcome as if it had been played."""
        return [
            (
                weight,
                TableResult(Status.PLAYED, score, *play) if play else TableResult.of_score(score),
            )
            for (weight, score), play in zip_longest(self.outcomes, self.plays)
        ]

    def __str__(self) -> str:
        return self.weighed(
            f"{score} ({play})" if play else str(score)
            for (_, score), play in zip_longest(self.outcomes, self.plays)
        )

    def weighed(self, texts: Iterable[str]) -> str:
        """Joins a text for each outcome, after its weight if there are several."""
        if len(self.outcomes) == 1:
            return "".join(texts)
        return " + ".join(
            f"{weights.weight_text(weight)} {text}"
            for (weight, _), text in zip(self.outcomes, texts, strict=True)
        )


@dataclass(frozen=True, slots=True)
class Unscored:
    """The board is left off this pair's card, as if it had sat out."""

    def __str__(self) -> str:
        return "NP"


UNSCORED = Unscored()
Award = Artificial | Assigned | Unscored


@dataclass(frozen=True, slots=True)
class Ruling:
    ns: Award
    ew: Award

    @classmethod
    def artificial(cls, ns: int, ew: int) -> Self:
        return cls(Artificial(ns), Artificial(ew))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads `A6040`, `A+/A-`, `AVE`, `60%-40%`, `40% 430 + 60% -50` or `-50 / 450`.

        A weight may be a fraction, and a score may have its contract: `1/3 -200 (4S-2 N)`.
        """
        ruling = cls.from_stored(text)
        for award in ruling._assigned:
            weights.check_count(len(award.outcomes))
        return ruling

    @classmethod
    def from_stored(cls, text: str) -> Self:
        """As `parse`, without the limit on parts, which a stored ruling may be older than."""
        spaced = _plain(text)
        compact = spaced.replace(" ", "")
        if found := re.fullmatch(r"([456]0)/([456]0)", spaced):
            raise Refusal(
                f"“{text}” could be two scores or two percentages. "
                f"Write {found[1]} / {found[2]} for scores, or A{found[1]}{found[2]}."
            )
        if found := _BOTH_PERCENTAGES.fullmatch(compact):
            ns, ew = (int(part) for part in found.groups() if part)
            if ew <= 100 or not re.fullmatch(r"A[0-9]+ / [0-9]+", spaced):  # as in A60 / 140
                return cls.artificial(ns, ew)
        if found := re.fullmatch(rf"{_AVERAGE}([-+=])/?([-+=])", compact):
            return cls.artificial(_SIGNS[found[1]], _SIGNS[found[2]])
        awards = [_parse_award(part.strip(), text) for part in _sides(spaced)]
        if len(awards) == 1 and isinstance(awards[0], Artificial) and awards[0].percent != AVERAGE:
            raise Refusal(f"“{text}” gives one side's score. Give both, like A+- or A6040.")
        return cls(awards[0], awards[-1])

    def award(self, side: Side) -> Award:
        return self.ns if side is Side.NS else self.ew

    @property
    def is_artificial(self) -> bool:
        return isinstance(self.ns, Artificial) and isinstance(self.ew, Artificial)

    @property
    def _assigned(self) -> list[Assigned]:
        return [award for award in (self.ns, self.ew) if isinstance(award, Assigned)]

    @property
    def assigned_scores(self) -> list[int]:
        return sorted({score for award in self._assigned for _, score in award.outcomes})

    @property
    def assigned_results(self) -> list[TableResult]:
        results = dict.fromkeys(result for award in self._assigned for _, result in award.results)
        return sorted(results, key=lambda result: result.score or 0)

    @property
    def single_score(self) -> int | None:
        """The score both sides were assigned, if it is as simple as that."""
        if self.ns == self.ew and isinstance(self.ns, Assigned) and len(self.ns.outcomes) == 1:
            return self.ns.outcomes[0][1]
        return None

    def following(self, was: Vulnerability, now: Vulnerability) -> "Ruling":
        """Scores that came from contracts follow a corrected vulnerability. The others stay."""

        def follow(result: TableResult) -> TableResult:
            from_contract = result.contract_score(was) == result.score
            return replace(result, score=result.contract_score(now)) if from_contract else result

        ns, ew = (
            Assigned.of((weight, follow(result)) for weight, result in award.results)
            if isinstance(award, Assigned)
            else award
            for award in (self.ns, self.ew)
        )
        return Ruling(ns, ew)

    def __str__(self) -> str:
        """Notation that `parse` reads back, and that cannot be taken for a table result."""
        ns, ew = self.ns, self.ew
        if isinstance(ns, Artificial) and isinstance(ew, Artificial):
            fits = max(ns.percent, ew.percent) < 100
            return f"A{ns.percent:02}{ew.percent:02}" if fits else f"{ns}/{ew}"
        if self.single_score is not None:
            return f"100% {ns}"
        if isinstance(ns, Artificial) and str(ew).isdigit():
            return f"{ns} / +{ew}"  # A40 / 90 is two percentages
        return str(ns) if ns == ew != UNSCORED else f"{ns} / {ew}"

    @property
    def words(self) -> str:
        if self.ns != self.ew:
            return f"NS {award_words(self.ns, Side.NS)}, EW {award_words(self.ew, Side.EW)}"
        return award_words(self.ns)


CANCELLED = Ruling(UNSCORED, UNSCORED)


def award_words(award: Award, side: Side | None = None) -> str:
    """Given a side, the figures are signed for that side. Otherwise they say whose they are."""
    if isinstance(award, Unscored):
        return "not scored"
    if isinstance(award, Assigned):
        return _assigned_words(award, side)
    names = {AVERAGE_PLUS: "average-plus", AVERAGE: "average", AVERAGE_MINUS: "average-minus"}
    return names.get(award.percent, f"{award.percent}%")


def _assigned_words(award: Assigned, side: Side | None) -> str:
    def with_contract(figure: str, result: TableResult) -> str:
        return f"{figure} ({result.contract_words})" if result.contract else figure

    sign = (side or Side.NS).sign
    if len(award.outcomes) > 1:
        parts = (with_contract(str(sign * (r.score or 0)), r) for _, r in award.results)
        spoken = re.sub(r"(/[0-9]+) ", r"\1 of ", award.weighed(parts))
        return f"weighted {spoken}" + " for NS" * (side is None)
    ((_, result),) = award.results
    if not (score := result.score):
        return f"assigned {with_contract('0', result)}"
    figure = f"{sign * score:+}" if side else f"{abs(score)} for {'NS' if score > 0 else 'EW'}"
    return f"assigned {with_contract(figure, result)}"


_AVERAGE = r"(?:AVERAGE|AV[EG]?|A)"
_SIGNS = {"+": AVERAGE_PLUS, "=": AVERAGE, "": AVERAGE, "-": AVERAGE_MINUS}
_BOTH_PERCENTAGES = re.compile(
    r"A(\d\d|100)(\d\d|100)|A(\d{1,3})[-/](\d{1,3})|(\d{1,3})%[-/](\d{1,3})%", re.ASCII
)
_PLAY = r"\(([1-7](?:NT?|[CDHS])X{0,2}) ?(=|[-+][0-9]{1,2})? (?:BY )?([NESW])\)"
_RESULT = rf"([-+]?[0-9]{{1,5}}|PASS)(?: ?{_PLAY})?"
_OUTCOME = rf"({weights.PERCENT}|{weights.FRACTION}(?= )) ?{_RESULT}"
_FRACTION_OR_SLASH = re.compile(rf"(?<![0-9]){weights.FRACTION}(?= (?:[-+]?[0-9]|PASS))|/")


def _plain(text: str) -> str:
    return " ".join(text.upper().replace("−", "-").replace("⁄", "/").split())


def _sides(text: str) -> list[str]:
    """Parted at the first slash that is not a weight's."""
    for found in _FRACTION_OR_SLASH.finditer(text):
        if found[0] == "/":
            return [text[: found.start()], text[found.end() :]]
    return [text]


def _parse_award(part: str, whole: str) -> Award:
    if part == "NP":
        return UNSCORED
    if found := re.fullmatch(rf"{_AVERAGE} ?([-+=]?)", part):
        return Artificial(_SIGNS[found[1]])
    if found := re.fullmatch(r"A(\d{1,3})%?|(\d{1,3}) ?%", part):
        return Artificial(int(found[1] or found[2]))
    if re.fullmatch(_RESULT, part):
        part = f"100% {part}"
    if re.fullmatch(rf"{_OUTCOME}(?: ?\+ ?{_OUTCOME})*", part):
        outcomes = re.findall(_OUTCOME, part)
        chances = weights.evened([weights.parse_weight(weight) for weight, *_ in outcomes])
        results = (_result(*result) for _, *result in outcomes)
        return Assigned.of(zip(chances, results, strict=True))
    raise Refusal(
        f"“{whole}” is not a score. An adjusted score looks like A6040, A+/A-, AVE, "
        "40% 430 + 60% -50 or -50 / 450."
    )


def _result(figure: str, contract_text: str, outcome: str, declarer: str) -> TableResult:
    score = 0 if figure == "PASS" else int(figure)
    if not contract_text:
        return TableResult.of_score(score)
    contract = Contract.parse(contract_text)
    tricks = contract.target + int(outcome.strip("=") or 0)
    if not 0 <= tricks <= 13:
        raise Refusal(f"That gives {contract} {tricks} tricks. Declarer takes from 0 to 13.")
    return TableResult(Status.PLAYED, score, contract, Seat(declarer), tricks)


def parse_award(text: str) -> Award:
    """One side's part of a ruling."""
    award = _parse_award(_plain(text), text)
    if isinstance(award, Assigned):
        weights.check_count(len(award.outcomes))
    return award
