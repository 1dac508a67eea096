"""An event's matches, round by round, for entering their IMP totals."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction

from scoring.bridge.facts import Entrant, Figures, SessionFacts
from scoring.bridge.figures import fixed, short
from scoring.bridge.matches import Match
from scoring.bridge.results import Results
from scoring.bridge.rules import Rules
from scoring.bridge.teams.board import compare
from scoring.bridge.teams.contests import Contest, contests_of
from scoring.bridge.teams.match import MatchScoring


@dataclass(frozen=True)
class TotalsRow:
    teams: list[Entrant]
    typed: Figures | None
    has_results: bool  # on its boards, and then they decide
    has_blanks: bool
    imps: Figures | None
    points: list[str]
    goes_on: bool  # into the next round, as a long triangle does

    @property
    def numbers(self) -> list[int]:
        return [team.key.number for team in self.teams]

    @property
    def imps_words(self) -> str:
        return " – ".join(map(short, self.imps or ()))

    @property
    def is_open(self) -> bool:
        return not (self.typed or self.has_results or self.points or self.goes_on)


def why_no_totals(rules: Rules) -> str:
    """Nothing, where a match may be entered by its totals."""
    if not rules.event.kind.has_teams:
        return f"Match totals are for teams, and this is {rules.event.kind.words}."
    if MatchScoring(rules).pays_boards:
        return "Point-a-board needs the result of every board, so IMP totals will not do."
    return ""


def has_results(contest: Contest) -> bool:
    return any(line.counts for tables in contest.boards for line in tables)


def _gains(half: Contest, facts: SessionFacts) -> Figures:
    swings = [compare(tables, half.fixture.sides, facts)[0].imps for tables in half.boards]
    gains = ([each[at] for each in swings if each and each[at] > 0] for at in (0, 1))
    return tuple(sum(each, Fraction(0)) for each in gains)


def totals_by_round(results: Results) -> dict[int, list[TotalsRow]]:
    """Round 0 holds the matches that have none. Each half of a head-to-head match is a row.

    A long triangle's matches are under both of its rounds.
    """
    facts = results.facts
    scored = {(match.round, match.sides): match for match in results.matches}

    def row(contest: Contest, match: Match | None, goes_on: bool) -> TotalsRow:
        sides = sorted(contest.fixture.sides)

        def in_order(figures: Figures | None) -> Figures | None:
            return figures and tuple(figures[contest.fixture.sides.index(each)] for each in sides)

        points = in_order(match.points if match else None) or ()
        return TotalsRow(
            [facts.entrant_by_key[side] for side in sides],
            in_order(contest.fixture.imps),
            has_results(contest),
            any(len(each) < 2 or any(ln.is_blank for ln in each) for each in contest.boards),
            in_order(match.imps if match else _gains(contest, facts)),
            [fixed(each).replace("-", "−") for each in points],
            goes_on,
        )

    contests = [each for each in contests_of(facts) if len(each.fixture.sides) == 2]
    contests.sort(key=lambda each: (each.fixture.round or 0, sorted(each.fixture.sides)))
    are_halves = len(contests) > 1 and len(results.matches) == 1
    rows = defaultdict(list)
    for each in contests:
        match = None if are_halves else scored.get((each.fixture.round, each.fixture.sides))
        spans = each.rounds if facts.rules.event.kind.is_swiss else ()
        rounds = sorted(spans) or [each.fixture.round or 0]
        for number in rounds:
            rows[number].append(row(each, match, number < rounds[-1]))
    return dict(sorted(rows.items()))
