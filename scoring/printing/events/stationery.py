"""Table cards, guide cards and match cards for teams and individuals."""

from itertools import pairwise
from typing import Any, NamedTuple

from scoring.bridge.grouped import grouped
from scoring.bridge.imps import SCALE
from scoring.bridge.movements.movement import number_ranges
from scoring.bridge.movements.table_cards import CardLine, TableCard
from scoring.bridge.movements.teams.in_the_room import team_table_cards
from scoring.bridge.rules import MatchMethod
from scoring.models import Section
from scoring.queries.events.movements import individual_movement, team_movement
from scoring.queries.sheets import Sheets

USUAL_MATCH = 8  # lines, where nothing says how long a match is
LINES_FOR_A_PAGE, LINES_AROUND_A_CARD = 28, 6  # its heading, total and scale are as high as that


class GuideLine(NamedTuple):
    round: int
    table: int | None
    seat: str
    partner: int | None
    partners_name: str
    boards: str


def event_table_cards(section: Section) -> list[TableCard]:
    if section.session.rules.event.kind.has_teams:
        return team_table_cards(movement) if (movement := team_movement(section)) else []
    individual = individual_movement(section)
    tables = grouped(individual.seatings if individual else (), lambda row: row.table)
    return [
        TableCard(
            table,
            [
                CardLine(row.round, boards=number_ranges(row.boards), players=row.players)
                for row in rows
            ],
        )
        for table, rows in sorted(tables.items())
    ]


def guide_cards_context(sheets: Sheets) -> dict[str, Any]:
    if (movement := individual_movement(sheets.session.sections.get())) is None:
        return {}
    names = {each.key.number: each.names for each in sheets.results.facts.entrants}

    def lines(player: int) -> list[GuideLine]:
        return [
            GuideLine(
                round_,
                table,
                seat.words if seat else "",
                partner,
                names.get(partner or 0, ""),
                number_ranges(boards),
            )
            for round_, table, seat, partner, boards in movement.guide(player)
        ]

    return {"guides": [(player, name, lines(player)) for player, name in names.items()]}


def blank_match_cards_context(sheets: Sheets) -> dict[str, Any]:
    """One page, to be printed as often as needed."""
    rules, movement = sheets.rules, sheets.session.sections.get().movement
    longest = max((len(row.boards) for row in movement.seatings), default=0) if movement else 0
    length = min(longest or rules.match_boards or USUAL_MATCH, LINES_FOR_A_PAGE)
    in_imps = rules.match_method is not MatchMethod.POINT_A_BOARD
    bands = [f"{low}–{high - 10}" for low, high in pairwise((0, *SCALE))] + [f"{SCALE[-1]}+"]
    scale = list(enumerate(bands))[1:]
    return {
        "copies": range((LINES_FOR_A_PAGE + LINES_AROUND_A_CARD) // (length + LINES_AROUND_A_CARD)),
        "lines": range(length),
        "unit": "IMPs" if in_imps else "Points",
        "scale": [scale[at : at + 8] for at in range(0, len(scale), 8)] if in_imps else [],
    }
