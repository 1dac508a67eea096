"""What an event's matches add to the entry screen."""

from scoring.bridge.awaited import awaited
from scoring.bridge.facts import Figures
from scoring.bridge.teams.board import compare
from scoring.bridge.teams.contests import contests_of, teams_on
from scoring.bridge.teams.match import MatchScoring
from scoring.models import ClubSession
from scoring.models.snapshot import Snapshot


class MatchLines:
    def __init__(self, session: ClubSession) -> None:
        self.facts = Snapshot.of(session.pk).facts()
        due = {line.id for line in awaited(self.facts).lines}
        self.settled = {line.id for line in self.facts.lines} - due  # blank, and to stay so

    def swings(self, only_board: int | None = None) -> dict[int | None, Figures]:
        """By line id, once both tables are in: North-South's team's net, then East-West's."""
        pays_imps, swings = MatchScoring(self.facts.rules).pays_imps, {}
        for contest in contests_of(self.facts):
            sides = contest.fixture.sides
            for tables in contest.boards:
                if only_board not in (None, tables[0].board):
                    continue
                board, _ = compare(tables, sides, self.facts)
                if figures := board.imps if pays_imps else board.points:
                    for line in (line for line in tables if line.counts):
                        seated = teams_on(line, self.facts)
                        swings[line.id] = tuple(figures[sides.index(team)] for team in seated)
        return swings


def points_heading(session: ClubSession) -> str:
    rules = session.rules
    if not rules.event.kind.has_teams:
        return rules.scoring.heading
    return "IMPs" if MatchScoring(rules).pays_imps else "Points"
