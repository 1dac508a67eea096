"""Every match on one grid: teams against teams, or entrants by rounds."""

from dataclasses import dataclass
from typing import NamedTuple

from scoring.queries.events.matches import ShownMatch, ShownMatches
from scoring.queries.sheets import Sheets, ShownPair

MOST_TEAMS_ACROSS = 16


class Cell(NamedTuple):
    matches: list[ShownMatch]  # two in a triangle, or where teams met twice
    is_own: bool = False  # on the diagonal


class CrossRow(NamedTuple):
    entrant: ShownPair
    cells: list[Cell]
    number_order: int
    place_order: int

    @property
    def has_extras(self) -> bool:
        """Whether its total is more or less than its cells."""
        key, own = self.entrant.facts.key, (m for cell in self.cells for m in cell.matches)
        return sum(each.match.points_of(key) or 0 for each in own) != self.entrant.standing.total


@dataclass(frozen=True)
class CrossTable:
    across: str  # what a column is: `Team`, `Round` or `Match`
    columns: list[str]  # their numbers
    rows: list[CrossRow]  # in number order

    @property
    def names_opponents(self) -> bool:
        """Whether a cell must say whom its match was against."""
        return self.across != "Team"

    @property
    def has_extras(self) -> bool:
        return any(row.has_extras for row in self.rows)


def cross_table(sheets: Sheets) -> CrossTable:
    matches = ShownMatches(sheets)
    own = matches.by_entrant
    if not sheets.kind.is_swiss and len(own) <= MOST_TEAMS_ACROSS:
        across, columns = "Team", [team.label for team in sheets.entrants.values()]
        cells = {
            key: [
                Cell([m for m in played if m.opponents is team], other == key)
                for other, team in sheets.entrants.items()
            ]
            for key, played in own.items()
        }
    elif matches.has_rounds:
        rounds = sorted({match.round or 0 for match in sheets.results.matches})
        across, columns = "Round", list(map(str, rounds))
        cells = {
            key: [Cell([m for m in played if m.round == number]) for number in rounds]
            for key, played in own.items()
        }
    else:
        most = range(max(map(len, own.values())))
        across, columns = "Match", [str(at + 1) for at in most]
        cells = {key: [Cell(played[at : at + 1]) for at in most] for key, played in own.items()}
    places = {standing.pair: at for at, standing in enumerate(sheets.results.standings)}
    rows = [
        CrossRow(entrant, cells[key], at, places[key])
        for at, (key, entrant) in enumerate(sheets.entrants.items())
    ]
    return CrossTable(across, columns, rows)
