"""From each pair's total to percentages and places."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from scoring.bridge.facts import PairKey
from scoring.bridge.figures import rounded, show_place
from scoring.bridge.rules import Percentages, Rules
from scoring.bridge.section_groups import Group, group_title

ONE_LIST = "all"


@dataclass(frozen=True, slots=True)
class Card:
    """A pair's own boards, added up."""

    pair: PairKey
    boards: int
    points: Fraction  # after any penalty
    maximum: int | None  # None at IMPs
    penalty: Fraction = Fraction(0)
    list_name: str = ONE_LIST
    ranked: bool = True
    factored_with: Group = ()  # the sections that share its fullest card; the same for a whole list


@dataclass(frozen=True, slots=True)
class Standing:
    pair: PairKey
    list_name: str  # `all`, `NS` or `EW`, after `B` or `A+B` if sections rank apart
    boards: int
    points: Fraction
    maximum: int | None
    penalty: Fraction
    total: Fraction  # `points`, factored to the fullest card, or for one board if the rules say
    percent: Fraction | None  # None at IMPs, and until there is something to compare with
    place: int | None
    tied: bool
    masterpoints: int = 0  # for each player, in the scheme's smallest unit

    @property
    def place_words(self) -> str:
        return show_place(self.place, self.tied)


def rank(cards: Sequence[Card], rules: Rules) -> tuple[Standing, ...]:
    """Standings list by list, best first. Pairs without a place come last in theirs."""
    fullest: dict[Group, int] = defaultdict(int)
    lists = defaultdict(list)
    for card in cards:
        lists[card.list_name].append(card)
        fullest[card.factored_with] = max(fullest[card.factored_with], _length(card))
    names = sorted(lists, key=lambda name: (name.rpartition(" ")[0], name.endswith("EW")))
    return tuple(
        standing
        for name in names
        for standing in _place(lists[name], fullest[lists[name][0].factored_with], rules)
    )


def _length(card: Card) -> int:
    return card.boards if card.maximum is None else card.maximum


def _total(card: Card, fullest: int, rules: Rules) -> Fraction:
    length = _length(card)
    total = card.points
    if 0 < length < fullest:
        # IMPs are shown only as factored, so a penalty must come off that figure as it stands.
        whole = card.penalty if rules.at_imps and not rules.factor_imp_penalties else 0
        total = (total + whole) * fullest / length - whole
    if rules.percentages is Percentages.FROM_ROUNDED_TOTAL:
        total = rounded(total, 2)
    return total / fullest if rules.at_imps and rules.imps_per_board and fullest else total


def _place(cards: list[Card], fullest: int, rules: Rules) -> list[Standing]:
    # Every total is out of the same maximum, so their order is that of the exact percentages.
    rows = [
        (card.ranked and _length(card) > 0, _total(card, fullest, rules), card) for card in cards
    ]
    rows.sort(key=lambda row: row[2].pair.order)
    # The float settles nearly every comparison quickly, and the fraction settles the rest.
    rows.sort(key=lambda row: (row[0], float(row[1]), row[1]), reverse=True)
    standings: list[Standing] = []
    for (placed, total), group in groupby(rows, key=lambda row: row[:2]):
        level = [card for _, _, card in group]
        place = len(standings) + 1 if placed else None
        standings.extend(
            Standing(
                pair=card.pair,
                list_name=card.list_name,
                boards=card.boards,
                points=card.points,
                maximum=card.maximum,
                penalty=card.penalty,
                total=total,
                percent=total * 100 / fullest if card.maximum else None,
                place=place,
                tied=placed and len(level) > 1,
            )
            for card in level
        )
    return standings


def list_title(list_name: str) -> str:
    """`B NS` is “Section B, North-South”. The one list of a whole session has no title."""
    section, _, direction = list_name.rpartition(" ")
    words = {"NS": "North-South", "EW": "East-West"}.get(direction, "")
    return ", ".join(filter(None, [section and group_title(section.split("+")), words]))
