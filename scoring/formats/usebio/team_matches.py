"""A USEBIO teams event: its matches, by their boards or by their totals alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from statistics import median

from scoring.bridge.facts import (
    BoardFacts,
    Entrant,
    EntrantKey,
    Figures,
    Fixture,
    Line,
    SessionFacts,
)
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import MatchMethod, Method, Rules
from scoring.bridge.victory_points.scale import NO_SCALE
from scoring.formats.choices import Choices
from scoring.formats.contents import Contents, PublishedMatch
from scoring.formats.pair_cells import is_nobody
from scoring.formats.usebio import published
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.event import by_section, check_lines_have_boards, read_heading, stated
from scoring.formats.usebio.matches import NOTHING_TO_SCORE, Matches, board_span, printed
from scoring.formats.usebio.team_boards import TeamBoards
from scoring.formats.usebio.teams import Teams

_SCORES = (
    ("TEAM_VICTORY_POINTS", "OPPOSING_TEAM_VICTORY_POINTS"),
    ("TEAM_SCORE", "OPPOSING_TEAM_SCORE"),
)
_IMPS = ("TEAM_IMPS", "OPPOSING_TEAM_IMPS")
_BOARD_POINTS = ("TEAM_POINTS", "OPPOSING_TEAM_POINTS")
_USUAL_VICTORY_POINTS = 20
_BOARD_A_MATCH = r"\bBAM\b|BOARD.?A.?MATCH"
_POINT_A_BOARD = rf"\bPAB\b|POINT.?A.?BOARD|{_BOARD_A_MATCH}"

Both = tuple[Decimal, Decimal]


@dataclass
class _Sheet:
    """One MATCH. Its figures are in the order of its sides."""

    round: int
    sides: tuple[EntrantKey, ...]
    length: int
    lines: list[Line] = field(default_factory=list)
    scores: Both | None = None  # the result as printed, in whatever unit
    imps: Both | None = None  # gains, which count only if there are no lines
    board_points: Both | None = None

    @property
    def boards(self) -> set[int]:
        return {line.board for line in self.lines}

    @property
    def results(self) -> set[Line]:
        return {line._replace(round=None) for line in self.lines}

    def is_same_match(self, other: "_Sheet") -> bool:
        """A file may list a match again for the other team, or once for each table."""
        if other.round == self.round:
            return True
        if other.sides == self.sides or not self.lines or self.boards != other.boards:
            return False
        is_one_table = len(self.lines) == len(other.lines) == len(self.boards)
        return is_one_table or self.results == other.results

    def absorb(self, other: "_Sheet") -> None:
        is_more = bool(self.lines and other.lines) and self.boards.isdisjoint(other.boards)
        known = self.results
        self.lines += [
            line._replace(round=self.round)
            for line in other.lines
            if line._replace(round=None) not in known
        ]
        if is_more:  # a second half
            self.length += other.length
            step = 1 if other.sides == self.sides else -1
            for name in ("scores", "imps", "board_points"):
                first, second = getattr(self, name), getattr(other, name)
                setattr(self, name, _added([first, second[::step]]) if first and second else None)


def read_teams(event: Node, choices: Choices, warnings: list[str]) -> Contents:
    teams = Teams(event, warnings)
    with event.place():
        title, date = read_heading(event, choices.date, warnings)
        if not teams.listed and any(event.descendants("PAIR")):
            raise Refusal("This is a teams event, but it lists pairs and no TEAM.")
    boards = TeamBoards(teams, warnings)
    sheets = _read_sheets(event, teams, boards, warnings)
    lines = [line for sheet in sheets for line in sheet.lines]
    check_lines_have_boards(event, boards.nodes_read)
    lines += boards.loose
    if not sheets and not lines:
        raise Refusal(NOTHING_TO_SCORE)

    scores_are_imps = _scores_are_imps(event, sheets)
    method, side_method = _match_method(event), _side_method(event)
    with event.place():
        rules = _rules(event, choices, scores_are_imps)
    fixtures = tuple(_fixture(sheet, rules, scores_are_imps) for sheet in sheets)
    drawn = {side: Entrant(side) for sheet in sheets for side in sheet.sides}
    # The missing team of an odd field may be listed, with no name or players.
    listed = {key: t for key, t in teams.listed.items() if t.name or t.players or key in drawn}
    entrants = boards.partnerships.entrants((drawn | listed).values())
    if teams.listed:
        warnings += [
            f"Team {team.key.number} has matches, but is not among the participants."
            for team in entrants
            if team.key not in teams.listed
        ]
    facts = SessionFacts(
        boards.partnerships.pairs(entrants),
        tuple(map(BoardFacts.standard, sorted({line.board for line in lines}))),
        tuple(lines),
        rules,
        title,
        date,
        entrants=entrants,
        fixtures=fixtures,
    )
    if rules.match_method is not method or (scores_are_imps and rules.vp != str(NO_SCALE)):
        return Contents(facts, tuple(warnings))
    return Contents(
        facts,
        tuple(warnings),
        published.totals({t.key: teams.nodes[t.key] for t in entrants if t.key in teams.nodes}),
        line_points=published.line_points(boards.printed, side_method)
        if side_method is rules.method
        else {},
        published_matches=tuple(
            PublishedMatch(sheet.round, (sheet.sides[0], sheet.sides[1]), sheet.scores)
            for sheet in sheets
            if sheet.scores and len(sheet.sides) == 2
        ),
    )


def _read_sheets(
    event: Node, teams: Teams, boards: TeamBoards, warnings: list[str]
) -> list[_Sheet]:
    matches = Matches(event)
    inside = {board for _, match in matches for board in match.descendants("BOARD")}
    for section, board in by_section(event, "BOARD"):
        if board not in inside:
            boards.read_traveller(board, section)
    sheets = []
    by_sides: dict[frozenset[EntrantKey], list[_Sheet]] = defaultdict(list)
    for section, match in matches:
        with match.place():
            texts = match["TEAM"], match["OPPOSING_TEAM"]
            sides = tuple(teams.find(text, section) for text in texts if not is_nobody(text))
            if len(set(sides)) < len(sides):
                raise Refusal(f"Team {texts[0]} cannot play against itself.")
            if len(sides) < 2 and any(node.text for node in match.descendants("SCORE")):
                raise Refusal("This MATCH has results, but not both TEAM and OPPOSING_TEAM.")
            span = board_span(match)
        if len(sides) < 2:
            boards.nodes_read.update(match.descendants("TRAVELLER_LINE"))
        if not sides:
            continue
        sheet = _Sheet(matches.round_of(match, sides), sides, matches.length_of(match))
        first, second = printed(match, warnings, *_SCORES)
        if len(sides) == 1:
            award = second if is_nobody(texts[0]) else first
            sheet.scores = None if award is None else (award, award)
        else:
            own = [board for board in match.descendants("BOARD") if board.children]
            lines = [line for board in own for line in boards.read_pair(board, section, sides)]
            sheet.lines = [
                line._replace(round=sheet.round) for line in lines + boards.claim(sides, span)
            ]
            sheet.scores = _both(first, second)
            sheet.imps = _both(*printed(match, warnings, _IMPS)) or _added(
                [_gains(net, -net) for b in own if (net := boards.printed_imps(b)) is not None]
            )
            sheet.board_points = _added([_both(*printed(b, warnings, _BOARD_POINTS)) for b in own])
        earlier = by_sides[frozenset(sides)]
        if known := next((each for each in earlier if each.is_same_match(sheet)), None):
            known.absorb(sheet)
        else:
            earlier.append(sheet)
            sheets.append(sheet)
    return sheets


def _fixture(sheet: _Sheet, rules: Rules, scores_are_imps: bool) -> Fixture:
    fixture = Fixture(sheet.round, sheet.sides, sheet.length)
    if any(line.counts for line in sheet.lines):
        return fixture
    if len(sheet.sides) == 1:
        return replace(fixture, points=_exact(sheet.scores and sheet.scores[:1]))
    scores = sheet.scores if sheet.scores and any(sheet.scores) else None  # 0-0 fills the columns
    if rules.match_method is not MatchMethod.IMPS:
        return replace(fixture, points=_exact(sheet.board_points or scores))
    if imps := sheet.imps or (_gains(*scores) if scores and scores_are_imps else None):
        return replace(fixture, imps=_exact(imps))
    return replace(fixture, points=_exact(scores))


def _rules(event: Node, choices: Choices, scores_are_imps: bool) -> Rules:
    base = choices.base
    if scores_are_imps:
        base = replace(base, vp=str(NO_SCALE))
    if re.search(_BOARD_A_MATCH, _methods(event)):
        base = replace(base, points_per_win=1)
    return replace(choices, base=base).rules(1, _side_method(event), None, _match_method(event))


def _methods(event: Node) -> str:
    tags = ("BOARD_SCORING_METHOD", "MATCH_SCORING_METHOD", "SCORING_METHOD")
    words = [*(stated(event, tag) for tag in tags), event.attributes.get("EVENT_TYPE", "").upper()]
    return " ".join(words).replace("_", " ")


def _match_method(event: Node) -> MatchMethod:
    words = _methods(event)
    has_points, has_imps = (bool(stated(event, tag)) for tag in ("TEAM_POINTS", "IMPS"))
    if "HYBRID" in words:
        return MatchMethod.HYBRID
    if re.search(_POINT_A_BOARD, words) or (has_points and not has_imps and "IMP" not in words):
        return MatchMethod.POINT_A_BOARD
    return MatchMethod.IMPS


def _side_method(event: Node) -> Method:
    is_butler = "BUTLER" in stated(event, "PAIRWISE_SCORING_METHOD")
    return Method.BUTLER if is_butler else Method.CROSS_IMPS


def _scores_are_imps(event: Node, sheets: Sequence[_Sheet]) -> bool:
    """Victory points share out the same total in nearly every match, and IMPs do not."""
    if _match_method(event) is not MatchMethod.IMPS:
        return False
    words = stated(event, "MATCH_SCORING_METHOD") or stated(event, "SCORING_METHOD")
    if re.search("VP|VICTORY", words):
        return False
    if "IMP" in stated(event, "MATCH_SCORING_METHOD"):
        return True
    played = [s.scores for s in sheets if len(s.sides) == 2 and s.scores and any(s.scores)]
    totals = [sum(scores) for scores in played]
    usual = max(set(totals), key=totals.count, default=None)
    if usual is None or usual == _USUAL_VICTORY_POINTS == median(totals):
        return False
    return usual == 0 or 2 * totals.count(usual) <= max(len(totals), 2)


def _both(first: Decimal | None, second: Decimal | None) -> Both | None:
    return None if first is None or second is None else (first, second)


def _added(figures: Sequence[Both | None]) -> Both | None:
    given = [both for both in figures if both]
    if not given:
        return None
    return sum((a for a, _ in given), Decimal(0)), sum((b for _, b in given), Decimal(0))


def _gains(first: Decimal, second: Decimal) -> Both:
    """A margin may be written as +12 and -12."""
    return max(first, Decimal(0)), max(second, Decimal(0))


def _exact(figures: Sequence[Decimal] | None) -> Figures | None:
    return tuple(map(Fraction, figures)) if figures else None
