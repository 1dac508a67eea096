"""The boards of a teams event: which team sat which way at each table, and with which pair."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from scoring.bridge.facts import BoardFacts, EntrantKey, Line
from scoring.bridge.imps import artificial_imps, imps
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import AVERAGE_MINUS, AVERAGE_PLUS, Ruling
from scoring.bridge.seats import Side
from scoring.bridge.table_result import PENDING, Status
from scoring.formats.numerals import figure
from scoring.formats.usebio.deals import board_number
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.pairs import PAIR_TAGS, read_direction
from scoring.formats.usebio.teams import Teams
from scoring.formats.usebio.travellers import read_outcome

Sides = Sequence[EntrantKey]  # TEAM, then OPPOSING_TEAM

_AWARDS = {artificial_imps(percent): percent for percent in (AVERAGE_PLUS, AVERAGE_MINUS)}


class TeamBoards:
    def __init__(self, teams: Teams, warnings: list[str]) -> None:
        self.teams, self.warnings = teams, warnings
        self.partnerships = Partnerships()
        self.printed: list[tuple[Line, Node]] = []
        self._loose: dict[frozenset[EntrantKey], list[Line]] = defaultdict(list)

    @property
    def loose(self) -> list[Line]:
        """The lines outside any MATCH that none has claimed."""
        return [line for lines in self._loose.values() for line in lines]

    def claim(self, sides: Sides, span: range) -> list[Line]:
        lines = self._loose[frozenset(sides)]
        self._loose[frozenset(sides)] = [line for line in lines if span and line.board not in span]
        return [line for line in lines if not span or line.board in span]

    def read_traveller(self, board: Node, section: str) -> None:
        """A BOARD outside any MATCH, whose pairs' numbers must show their teams."""
        for node in board.descendants("TRAVELLER_LINE"):
            with board.place():
                number = board_number(board)
            with node.place(f"board {number}"):
                ns, ew = (self._team_of(node[tag], section) for tag in PAIR_TAGS)
                self._loose[frozenset((ns, ew))].append(self._line(node, number, ns, ew))

    def read_pair(self, board: Node, section: str, sides: Sides) -> list[Line]:
        """A BOARD of a match, at its two tables."""
        with board.place():
            number = board_number(board)
        nodes = list(board.descendants("TRAVELLER_LINE"))
        seats = []
        for node in nodes:
            with node.place(f"board {number}"):
                seats.append(self._seat(node, number, section, sides))
        if len(seats) == 2 and seats.count(None) == 1:
            taken = seats[0] or seats[1]
            seats = [seat or (Side.EW if taken is Side.NS else Side.NS) for seat in seats]
        lines = []
        for node, seat in zip(nodes, seats, strict=True):
            with node.place(f"board {number}"):
                if seat is None:
                    raise Refusal("Neither a DIRECTION nor a pair says which team sat North-South.")
                lines.append(self._line(node, number, *_seated(sides, seat)))
        net = printed_imps(board)
        if net is None or set(seats) != set(Side) or len(seats) != 2:
            return lines
        first, second = lines if seats[0] is Side.NS else lines[::-1]
        return self._as_awarded(board, first, second, net) or lines

    def _as_awarded(self, board: Node, first: Line, second: Line, net: Decimal) -> list[Line]:
        """The board's lines with rulings, if its IMPs alone show an artificial score."""
        if first.ruling or second.ruling:
            return []
        place = f"Line {board.line}, board {first.board}"
        if first.result.score is not None and second.result.score is not None:
            earned = imps(first.result.score - second.result.score)
            if earned != net:
                self.warnings.append(
                    f"{place}: the file gives {net} IMPs, but the scores earn {earned}. "
                    "The scores stand."
                )
            return []
        if net not in _AWARDS or not any(
            ln.result.status is Status.NOT_PLAYED for ln in (first, second)
        ):
            return []
        own = _AWARDS[int(net)]
        self.warnings.append(
            f"{place}: the file gives {net} IMPs without two scores, so that is taken as an "
            "artificial score."
        )
        return [
            line._replace(
                result=PENDING if line.result.score is None else line.result,
                ruling=Ruling.artificial(percent, 100 - percent),
            )
            for line, percent in ((first, own), (second, 100 - own))
        ]

    def _seat(self, node: Node, board: int, section: str, sides: Sides) -> Side | None:
        """The way that the match's TEAM sat. Its pairs are surer than its DIRECTION."""
        pairs = [node[tag] for tag in PAIR_TAGS]
        owners = [self.teams.owners(pair, section) for pair in pairs]
        stated = read_direction(node)
        fitting = [
            seat
            for seat in Side
            if all(not own or t in own for t, own in zip(_seated(sides, seat), owners, strict=True))
        ]
        if not fitting:
            raise Refusal(
                f"Pairs “{pairs[0]}” and “{pairs[1]}” are not one from each team of the match, "
                f"{sides[0].number} and {sides[1].number}."
            )
        if len(fitting) == 1:
            if stated and stated is not fitting[0]:
                self.warnings.append(
                    f"Line {node.line}, board {board}: DIRECTION has team {sides[0].number} "
                    f"sitting {stated}, but its pair sat {fitting[0]}. The pairs' numbers stand."
                )
            return fitting[0]
        if stated:
            return stated
        likely = tuple(self.teams.likely_owner(pair, section) for pair in pairs)
        return next((seat for seat in Side if _seated(sides, seat) == likely), None)

    def _team_of(self, pair: str, section: str) -> EntrantKey:
        if team := self.teams.likely_owner(pair, section):
            return team
        raise Refusal(
            f"“{pair}” is not the pair of any one team." if pair else "A pair is missing."
        )

    def _line(self, node: Node, board: int, ns: EntrantKey, ew: EntrantKey) -> Line:
        if ns == ew:
            raise Refusal(f"Team {ns.number} cannot play against itself.")
        pairs = (
            self.partnerships.of_team(team, side, self.teams.line_up(team, node[tag]))
            for team, side, tag in zip((ns, ew), Side, PAIR_TAGS, strict=True)
        )
        result, ruling = read_outcome(
            node,
            BoardFacts.standard(board).vulnerability,
            lambda words: self.warnings.append(f"Line {node.line}, board {board}: {words}"),
        )
        line = Line(board, next(pairs), next(pairs), result, ruling)
        self.printed.append((line, node))
        return line


def printed_imps(board: Node) -> Decimal | None:
    """Signed for the match's TEAM."""
    with board.place():
        return figure(board["IMPS"])


def _seated(sides: Sides, seat: Side) -> tuple[EntrantKey, EntrantKey]:
    """North-South's team and East-West's, when the first side has that seat."""
    return (sides[0], sides[1]) if seat is Side.NS else (sides[1], sides[0])
