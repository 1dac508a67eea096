"""One player's result, as their e-mail tells it."""

from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import NamedTuple

from scoring.bridge.figures import short, with_unit
from scoring.bridge.rules import MatchMethod
from scoring.bridge.table_result import TableResult
from scoring.models import Player
from scoring.queries.events.matches import ShownMatch, ShownMatches
from scoring.queries.mail.recipients import with_results
from scoring.queries.sheets import Scorecard, Sheets
from scoring.queries.standing_players import played_by, players_of

MOST_BOARDS = 3


class NotableBoard(NamedTuple):
    number: int
    worth: Fraction
    figure: str
    opponents: str
    result: TableResult | None = None  # a team has two, and shows neither
    score: int | None = None


@dataclass(frozen=True)
class OwnResult:
    card: Scorecard
    partners: list[str]
    matches: list[ShownMatch]
    boards: dict[str, list[NotableBoard]]  # by heading


def own_result(sheets: Sheets, player: Player) -> OwnResult | None:
    """By the stored standing, since the sheets do not say who a hidden player is."""
    standing = with_results(sheets.session).filter(played_by([player.pk])).first()
    if standing is None:
        return None
    key, kind = standing.owner.key, sheets.kind
    card = sheets.scorecard(sheets.entrants[key])
    matches = ShownMatches(sheets).by_entrant[key] if kind.has_matches else []
    boards = _team_boards(sheets, matches) if kind.has_teams else _own_boards(sheets, card)
    partners = [each.public_name for each in players_of(standing) if each != player]
    return OwnResult(card, partners, matches, _best_and_worst(boards))


def _own_boards(sheets: Sheets, card: Scorecard) -> list[NotableBoard]:
    """A director's artificial score is nobody's best or worst."""
    boards = []
    for shown in card.lines:
        line = shown.line
        if not (line.ruling and line.ruling.is_artificial):
            worth = shown.points if shown.percent is None else shown.percent
            figure, opponents = sheets.rules.scoring.show_figure(worth), shown.opponents.names
            score = None if line.ruling else shown.score
            boards.append(NotableBoard(line.board, worth, figure, opponents, line.result, score))
    return boards


def _team_boards(sheets: Sheets, matches: list[ShownMatch]) -> list[NotableBoard]:
    boards, by_points = [], sheets.rules.match_method is MatchMethod.POINT_A_BOARD
    for shown in matches:
        at = shown.match.sides.index(shown.own.facts.key)
        for board in shown.match.boards:
            if shown.opponents and (figures := board.points if by_points else board.imps):
                worth = figures[at]
                figure = "+" * (worth > 0 and not by_points) + short(worth).replace("-", "−")
                figure = with_unit(figure, "points" if by_points else "IMPs")
                boards.append(NotableBoard(board.number, worth, figure, shown.opponents.names))
    return boards


def _best_and_worst(boards: list[NotableBoard]) -> dict[str, list[NotableBoard]]:
    """No figure is both good and bad, so a flat card has neither."""
    count, worth = min(MOST_BOARDS, (len(boards) + 1) // 2), attrgetter("worth")
    best = sorted(boards, key=worth, reverse=True)[:count]
    worst = sorted(boards, key=worth)[:count]
    best = [board for board in best if board.worth > worst[0].worth]
    worst = [board for board in worst if best and board.worth < best[-1].worth]
    return {"Best boards": best, "Worst boards": worst} if best else {}
