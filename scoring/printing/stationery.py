"""What goes out to the tables before play: their cards, and travellers to write on."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from scoring.bridge.facts import BoardFacts, PairKey
from scoring.bridge.figures import counted
from scoring.bridge.movements.table_cards import seat_label, table_cards
from scoring.bridge.seats import Side
from scoring.printing.events.stationery import event_table_cards
from scoring.queries.night import movement_as_numbered
from scoring.queries.sheets import Sheets

ROUNDS_ON_HALF_A_PAGE = 14
LINES_ON_A_PAGE = 30
LINES_WITH_NO_MOVEMENT = 12


@dataclass(frozen=True)
class BlankTraveller:
    section: str  # empty when there is only one
    board: BoardFacts
    lines: list[tuple[str, str]]


def cards_context(sheets: Sheets) -> dict[str, Any]:
    sections = list(sheets.session.sections.prefetch_related("incidents__board"))
    kind, entrants = sheets.kind, len(sheets.results.facts.entrants)
    cards = [
        {
            "section": section.letter if len(sections) > 1 else "",
            "movement": movement,
            "entrants": counted(entrants or len(movement.pairs), kind.entrant),
            "card": card,
            "size": _card_size(len(card.lines)),
        }
        for section in sections
        if (movement := movement_as_numbered(section))
        for card in (event_table_cards(section) if kind.has_own_entrants else table_cards(movement))
    ]
    return {"cards": cards, "by_players": kind.has_own_entrants and not kind.has_teams}


def _card_size(rounds: int) -> str:
    if rounds > ROUNDS_ON_HALF_A_PAGE:
        return "whole-page"
    return "roomy" if rounds <= 9 else "close"


def blank_travellers_context(sheets: Sheets) -> dict[str, Any]:
    facts, sections = sheets.results.facts, list(sheets.session.sections.all())

    def label(pair: PairKey, side: Side) -> str:
        return facts.seat_label(pair) if facts.entrants else seat_label(pair, side)

    travellers = []
    for section in sections:
        seated = defaultdict(list)
        for line in sorted(facts.lines, key=lambda line: facts.entrants_of(line.ns)[0].order):
            if line.ns.section == section.letter:
                seated[line.board].append((label(line.ns, Side.NS), label(line.ew, Side.EW)))
        planned = bool(section.stored_movement)
        fullest = max(map(len, seated.values()), default=0)
        # One spare line, for a board that reaches a table it was not meant for.
        length = fullest + 1 if planned else max(fullest + 1, LINES_WITH_NO_MOVEMENT)
        for board in facts.boards:
            if planned and board.number not in seated:
                continue
            lines = seated[board.number] + [("", "")] * (length - len(seated[board.number]))
            letter = section.letter if len(sections) > 1 else ""
            travellers.append(BlankTraveller(letter, board, lines))
    return {"travellers": travellers, "longest_unsplit": LINES_ON_A_PAGE + 1}
