"""Adjusted scores (Law 12) and their notation.

Each side gets its own award. An artificial award is a percentage of the top. An assigned award is
a score, or several with weights. A ruling whose sides are assigned different scores is split.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from scoring.bridge.figures import Number, short
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side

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


@dataclass(frozen=True, slots=True)
class Assigned:
    outcomes: Outcomes

    def __post_init__(self) -> None:
        total = sum(weight for weight, _ in self.outcomes)
        if total != 1:
            raise Refusal(f"The weights add up to {short(total * 100, 4)}%, not 100%.")
        for weight, score in self.outcomes:
            if weight <= 0:
                raise Refusal("Each weight must be more than 0%.")
            if abs(score) > HIGHEST_SCORE:
                raise Refusal(f"{score} is beyond the highest score in bridge, {HIGHEST_SCORE}.")

    def __str__(self) -> str:
        if len(self.outcomes) == 1:
            return str(self.outcomes[0][1])
        return " + ".join(f"{short(weight * 100, 4)}% {score}" for weight, score in self.outcomes)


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
        """Reads `A6040`, `A+/A-`, `AVE`, `60%-40%`, `40% 430 + 60% -50` or `-50 / 450`."""
        spaced = " ".join(text.upper().replace("−", "-").split())
        compact = spaced.replace(" ", "")
        if found := re.fullmatch(r"([456]0)/([456]0)", spaced):
            raise Refusal(
                f"“{text}” could be two scores or two percentages. "
                f"Write {found[1]} / {found[2]} for scores, or A{found[1]}{found[2]}."
            )
        if found := _BOTH_PERCENTAGES.fullmatch(compact):
            return cls.artificial(*(int(part) for part in found.groups() if part))
        if found := re.fullmatch(rf"{_AVERAGE}([-+=])/?([-+=])", compact):
            return cls.artificial(_SIGNS[found[1]], _SIGNS[found[2]])
        awards = [_parse_award(part.strip(), text) for part in spaced.split("/", 1)]
        if len(awards) == 1 and isinstance(awards[0], Artificial) and awards[0].percent != AVERAGE:
            raise Refusal(f"“{text}” gives one side's score. Give both, like A+- or A6040.")
        return cls(awards[0], awards[-1])

    def award(self, side: Side) -> Award:
        return self.ns if side is Side.NS else self.ew

    @property
    def is_artificial(self) -> bool:
        return isinstance(self.ns, Artificial) and isinstance(self.ew, Artificial)

    @property
    def assigned_scores(self) -> list[int]:
        awards = [award for award in (self.ns, self.ew) if isinstance(award, Assigned)]
        return sorted({score for award in awards for _, score in award.outcomes})

    @property
    def single_score(self) -> int | None:
        """The score both sides were assigned, if it is as simple as that."""
        if self.ns == self.ew and isinstance(self.ns, Assigned) and len(self.ns.outcomes) == 1:
            return self.ns.outcomes[0][1]
        return None

    def __str__(self) -> str:
        """Notation that `parse` reads back, and that cannot be taken for a table result."""
        ns, ew = self.ns, self.ew
        if isinstance(ns, Artificial) and isinstance(ew, Artificial):
            fits = max(ns.percent, ew.percent) < 100
            return f"A{ns.percent:02}{ew.percent:02}" if fits else f"{ns}/{ew}"
        if self.single_score is not None:
            return f"100% {ns}"
        return str(ns) if ns == ew != UNSCORED else f"{ns} / {ew}"

    @property
    def words(self) -> str:
        if self.ns != self.ew:
            return f"NS {award_words(self.ns)}, EW {award_words(self.ew)}"
        return award_words(self.ns)


def award_words(award: Award) -> str:
    if isinstance(award, Unscored):
        return "not scored"
    if isinstance(award, Assigned):
        return f"{'assigned' if len(award.outcomes) == 1 else 'weighted'} {award}"
    names = {AVERAGE_PLUS: "average-plus", AVERAGE: "average", AVERAGE_MINUS: "average-minus"}
    return names.get(award.percent, f"{award.percent}%")


_AVERAGE = r"(?:AVERAGE|AV[EG]?|A)"
_SIGNS = {"+": AVERAGE_PLUS, "=": AVERAGE, "": AVERAGE, "-": AVERAGE_MINUS}
_BOTH_PERCENTAGES = re.compile(
    r"A(\d\d|100)(\d\d|100)|A(\d{1,3})[-/](\d{1,3})|(\d{1,3})%[-/](\d{1,3})%", re.ASCII
)
_OUTCOME = r"(\d{1,3}(?:\.\d{1,4})?) ?% ?([-+]?\d{1,5}|PASS)"


def _parse_award(part: str, whole: str) -> Award:
    if part == "NP":
        return UNSCORED
    if found := re.fullmatch(rf"{_AVERAGE} ?([-+=]?)", part):
        return Artificial(_SIGNS[found[1]])
    if found := re.fullmatch(r"A(\d{1,3})%?|(\d{1,3}) ?%", part):
        return Artificial(int(found[1] or found[2]))
    if re.fullmatch(r"[-+]?\d{1,5}|PASS", part):
        part = f"100% {part}"
    if re.fullmatch(rf"{_OUTCOME}(?: ?\+ ?{_OUTCOME})*", part):
        return Assigned(
            tuple(
                (Fraction(weight) / 100, 0 if score == "PASS" else int(score))
                for weight, score in re.findall(_OUTCOME, part)
            )
        )
    raise Refusal(
        f"“{whole}” is not a score. An adjusted score looks like A6040, A+/A-, AVE, "
        "40% 430 + 60% -50 or -50 / 450."
    )


def parse_award(text: str) -> Award:
    """One side's part of a ruling."""
    return _parse_award(" ".join(text.upper().replace("−", "-").split()), text)
