"""Each MATCH of a teams event, as the file gives it: by its boards, or by its totals alone."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from scoring.bridge.facts import EntrantKey, Line
from scoring.bridge.refusal import Refusal
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.event import by_section, check_lines_have_boards
from scoring.formats.usebio.matches import Matches, board_span, printed
from scoring.formats.usebio.team_boards import TeamBoards, printed_imps

_SCORES = (
    ("TEAM_VICTORY_POINTS", "OPPOSING_TEAM_VICTORY_POINTS"),
    ("TEAM_SCORE", "OPPOSING_TEAM_SCORE"),
)
_BOARD_POINTS = ("TEAM_POINTS", "OPPOSING_TEAM_POINTS")
_ZERO = Decimal(0)

Both = tuple[Decimal, Decimal]  # in the order of a match's sides


@dataclass
class Sheet:
    round: int
    sides: tuple[EntrantKey, ...]
    length: int
    lines: list[Line] = field(default_factory=list)
    scores: Both | None = None  # the result as printed, in whatever unit
    award: Decimal | None = None  # for a bye
    imps: Both | None = None  # these two count only if there are no lines
    board_points: Both | None = None
    loose_imps: Decimal = _ZERO  # the first side's, from boards that have no scores

    @property
    def is_played(self) -> bool:
        return any(line.counts for line in self.lines)

    @property
    def _boards(self) -> set[int]:
        return {line.board for line in self.lines}

    @property
    def _results(self) -> set[Line]:
        return {line._replace(round=None) for line in self.lines}

    def is_same_match(self, other: "Sheet") -> bool:
        """A file may list a match again for the other team, or once for each table."""
        if other.round == self.round:
            return True
        if other.sides == self.sides or not self.lines or self._boards != other._boards:
            return False
        is_one_table = len(self.lines) == len(other.lines) == len(self._boards)
        return is_one_table or self._results == other._results

    def absorb(self, other: "Sheet") -> None:
        if self.lines and other.lines and self._boards.isdisjoint(other._boards):  # a second half
            way = 1 if other.sides == self.sides else -1
            self.length += other.length
            self.loose_imps += other.loose_imps * way
            halves = [self.scores, other.scores and _both(*other.scores[::way])]
            self.scores = _added(halves) if all(halves) else None
        known = self._results
        self.lines += [
            line._replace(round=self.round)
            for line in other.lines
            if line._replace(round=None) not in known
        ]


def read_sheets(event: Node, boards: TeamBoards, warnings: list[str]) -> list[Sheet]:
    matches = Matches(event)
    inside = {board for _, match in matches for board in match.descendants("BOARD")}
    placed: set[Node] = set()
    for section, board in by_section(event, "BOARD"):
        placed.update(board.descendants("TRAVELLER_LINE"))
        if board not in inside:
            boards.read_traveller(board, section)
    check_lines_have_boards(event, placed)
    sheets = []
    by_sides: dict[frozenset[EntrantKey], list[Sheet]] = defaultdict(list)
    for section, match in matches:
        with match.place():
            named = [boards.teams.playing(match[tag], section) for tag in ("TEAM", "OPPOSING_TEAM")]
            if not (sides := _sides(match, named)):
                continue
        sheet = Sheet(matches.round_of(match, sides), sides, matches.length_of(match))
        scores = printed(match, warnings, *_SCORES)
        if len(sides) == 1:
            sheet.award = scores[named.index(sides[0])]
        else:
            sheet.scores = _both(*scores)
            _read_boards(sheet, match, section, boards, warnings)
        earlier = by_sides[frozenset(sides)]
        if known := next((each for each in earlier if each.is_same_match(sheet)), None):
            known.absorb(sheet)
        else:
            earlier.append(sheet)
            sheets.append(sheet)
    return sheets


def _sides(match: Node, named: list[EntrantKey | None]) -> tuple[EntrantKey, ...]:
    sides = tuple(filter(None, named))
    if len(set(sides)) < len(sides):
        raise Refusal(f"Team {sides[0].number} cannot play against itself.")
    if len(sides) < 2 and any(node.text.strip("0") for node in match.descendants("SCORE")):
        raise Refusal("This MATCH has results, but not both TEAM and OPPOSING_TEAM.")
    return sides


def _read_boards(
    sheet: Sheet, match: Node, section: str, boards: TeamBoards, warnings: list[str]
) -> None:
    own = {
        board: boards.read_pair(board, section, sheet.sides) for board in match.descendants("BOARD")
    }
    with match.place():
        outside = boards.claim(sheet.sides, board_span(match))
    inside = [line for lines in own.values() for line in lines]
    sheet.lines = [line._replace(round=sheet.round) for line in inside + outside]
    nets = {board: net for board in own if (net := printed_imps(board)) is not None}
    if not sheet.is_played:
        sheet.imps = _added(gains(net, -net) for net in nets.values())
        sheet.board_points = _added(_both(*printed(each, warnings, _BOARD_POINTS)) for each in own)
        return
    for board, net in nets.items():
        if net and not outside and not any(line.counts for line in own[board]):
            sheet.loose_imps += net
            warnings.append(f"Line {board.line}: This board has no scores. Its {net} IMPs stand.")


def gains(first: Decimal, second: Decimal) -> Both:
    """A margin may be written as +12 and -12."""
    return max(first, _ZERO), max(second, _ZERO)


def _both(first: Decimal | None, second: Decimal | None) -> Both | None:
    return None if first is None or second is None else (first, second)


def _added(figures: Iterable[Both | None]) -> Both | None:
    given = [both for both in figures if both]
    return (sum((a for a, _ in given), _ZERO), sum((b for _, b in given), _ZERO)) if given else None
