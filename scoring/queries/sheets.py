"""Results laid out as the ranking, a traveller and a scorecard, for pages and paper alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from urllib.parse import quote

from scoring.bridge.close_figures import CLOSE_NOTE, close_nets, close_scores
from scoring.bridge.facts import BoardFacts, Line, PairFacts, PairKey
from scoring.bridge.figures import fixed
from scoring.bridge.handicaps import Net
from scoring.bridge.masterpoints import masterpoint_note, show_masterpoints
from scoring.bridge.ranking import Standing, list_title
from scoring.bridge.results import Results, ScoredLine
from scoring.bridge.rulings import AVERAGE_MINUS, AVERAGE_PLUS, Artificial
from scoring.bridge.seats import Side
from scoring.bridge.section_groups import group_title
from scoring.models import ClubSession
from scoring.queries.progress import empty_boards_note, missing_note
from scoring.queries.results import results_of


@dataclass(frozen=True)
class ShownPair:
    facts: PairFacts
    label: str
    url: str
    standing: Standing
    total: str  # to the same number of decimals as every other pair's
    masterpoints: str = ""  # empty with no award
    net: Net | None = None
    # To more decimals, where two would make it look tied with a pair that is placed apart.
    finer_score: str = ""
    finer_net: str = ""
    has_short_card: bool = True
    out_of: int = 0  # the fullest card, to which `total` is factored

    @property
    def finer_words(self) -> str:
        figures = [self.finer_score, self.finer_net and f"net {self.finer_net}"]
        return ", ".join(filter(None, figures))

    @property
    def names(self) -> str:
        return self.facts.names or f"Pair {self.label}"

    @property
    def is_factored(self) -> bool:
        return self.has_short_card and fixed(self.standing.total) != fixed(self.standing.points)

    @property
    def player_ids(self) -> str:
        """For the script that marks the phone's owner."""
        return " ".join(str(player.id) for player in self.facts.players if player.id)


@dataclass(frozen=True)
class RankingList:
    title: str
    pairs: list[ShownPair]


class _OptionalColumns:
    """A column that no line fills is left out."""

    lines: Sequence["TravellerLine | ScorecardLine"]

    @property
    def has_contracts(self) -> bool:
        return any(shown.line.result.contract for shown in self.lines)

    @property
    def has_leads(self) -> bool:
        return any(shown.line.result.lead for shown in self.lines)


@dataclass(frozen=True)
class TravellerLine:
    line: Line
    ns: ShownPair
    ew: ShownPair
    scored: ScoredLine | None  # None if the line does not count
    field: str = ""  # “Sections A and B”, where the session has several fields

    @property
    def points(self) -> list[Fraction | None]:
        return [self.scored.points_if_any(side) if self.scored else None for side in Side]

    @property
    def pairs_and_points(self) -> list[tuple[ShownPair, Fraction | None]]:
        return list(zip((self.ns, self.ew), self.points, strict=True))

    @property
    def ns_score(self) -> int | str:
        return max(self.line.result.score or 0, 0) or ""

    @property
    def ew_score(self) -> int | str:
        return max(-(self.line.result.score or 0), 0) or ""


@dataclass(frozen=True)
class Traveller(_OptionalColumns):
    board: BoardFacts
    lines: list[TravellerLine]

    @property
    def by_field(self) -> dict[str, "Traveller"]:
        fields = groupby(self.lines, key=attrgetter("field"))
        return {title: Traveller(self.board, list(lines)) for title, lines in fields}

    @property
    def is_fouled(self) -> bool:
        groups = {(shown.field, shown.line.foul_group) for shown in self.lines if shown.scored}
        return len(groups) > len({field for field, _ in groups})

    @property
    def has_plus_or_minus(self) -> bool:
        awards = {
            line.ruling.award(side)
            for line in (shown.line for shown in self.lines)
            if line.ruling
            for side in Side
        }
        return not awards.isdisjoint({Artificial(AVERAGE_PLUS), Artificial(AVERAGE_MINUS)})

    @property
    def datum(self) -> int | None:
        """At Butler, where the whole board shares one."""
        datums = {shown.scored.datum for shown in self.lines if shown.scored} - {None}
        return datums.pop() if len(datums) == 1 else None


@dataclass(frozen=True)
class ScorecardLine:
    """One board from a pair's own side."""

    line: Line
    side: Side
    opponents: ShownPair
    points: Fraction
    top: int | None
    percent: Fraction | None

    @property
    def score(self) -> int | None:
        score = self.line.result.score
        return None if score is None else score * self.side.sign


@dataclass(frozen=True)
class Scorecard(_OptionalColumns):
    pair: ShownPair
    list_title: str
    list_size: int
    lines: list[ScorecardLine]


class Sheets:
    def __init__(self, session: ClubSession, results: Results | None = None) -> None:
        self.session = session
        self.results = results or results_of(session)
        self.rules = self.results.facts.rules
        self.url = session.get_absolute_url()

    @cached_property
    def pairs(self) -> dict[PairKey, ShownPair]:
        """In pair order."""
        facts, shown = self.results.facts, {}
        places = 2 * any(standing.total.denominator > 1 for standing in self.results.standings)
        close, close_net = close_scores(self.results), close_nets(self.results)
        for pair in facts.pairs:
            label = facts.label(pair.key)
            url = f"{self.url}pairs/{quote(label)}/"
            standing = self.results.standing_of[pair.key]
            sign = self.rules.scoring.sign(standing.total)
            total = sign + fixed(standing.total, places).replace("-", "−")
            award, net = standing.masterpoints, self.results.net_of.get(pair.key)
            won = show_masterpoints(award, self.rules.masterpoints) if award else ""
            fullest = self.results.fullest_card(pair.key)
            shown[pair.key] = ShownPair(
                pair,
                label,
                url,
                standing,
                total,
                won,
                net,
                close.get(pair.key, ""),
                close_net.get(pair.key, ""),
                (standing.maximum or standing.boards) < fullest,
                fullest,
            )
        return shown

    @property
    def masterpoint_note(self) -> str:
        return masterpoint_note(self.results.standings, self.rules.masterpoints, self.rules)

    @cached_property
    def missing_note(self) -> str:
        return missing_note(self.results.facts)

    @cached_property
    def empty_boards_note(self) -> str:
        return empty_boards_note(self.results.facts)

    @property
    def close_note(self) -> str:
        return CLOSE_NOTE if any(pair.finer_words for pair in self.pairs.values()) else ""

    def score_words(self, pair: ShownPair) -> str:
        return self.rules.scoring.show_score(pair.total, pair.standing.percent)

    def find_pair(self, label: str) -> ShownPair | None:
        """Also by the id it had before a section was added or removed."""
        first_section = self.results.facts.sections[:1]
        for key, pair in self.pairs.items():
            ids = [key.label(with_section=True)] + [key.label()] * (key.section in first_section)
            if label.upper() in map(str.upper, ids):
                return pair
        return None

    @cached_property
    def ranking(self) -> list[RankingList]:
        """Pairs with no result yet are left out."""
        return [
            RankingList(list_title(name), played)
            for name, standings in self.results.lists.items()
            if (played := [self.pairs[standing.pair] for standing in standings if standing.boards])
        ]

    @property
    def played_boards(self) -> list[int]:
        """Boards that were planned and never played are on no sheet."""
        return list(self.results.by_board)

    def traveller(self, number: int) -> Traveller:
        facts = self.results.facts
        scored = {shown.line.id: shown for shown in self.results.by_board.get(number, [])}
        pairs, several = self.pairs, len(facts.fields) > 1
        titles = {field: group_title(field.sections) * several for field in facts.fields}
        own = [line for line in facts.lines if line.board == number]
        own.sort(key=lambda row: (facts.field_of(row.ns).sections, row.foul_group, row.ns.order))
        lines = []
        for line in own:
            ns, ew, title = pairs[line.ns], pairs[line.ew], titles[facts.field_of(line.ns)]
            lines.append(TravellerLine(line, ns, ew, scored.get(line.id), title))
        return Traveller(facts.board_by_number[number], lines)

    def scorecard(self, pair: ShownPair) -> Scorecard:
        lines = [
            ScorecardLine(
                line=scored.line,
                side=side,
                opponents=self.pairs[scored.line.pair(side.other)],
                points=scored.points(side),
                top=scored.top(side),
                percent=scored.percent(side),
            )
            for scored, side in self.results.by_pair[pair.facts.key].values()
        ]
        name = pair.standing.list_name
        placed = sum(standing.place is not None for standing in self.results.lists[name])
        return Scorecard(pair, list_title(name), placed, lines)
