"""One scorecard's boards, ready to be split."""

from dataclasses import replace

from scoring.bridge.analysis.boards import Partner, PlayedBoard
from scoring.bridge.analysis.split import Split
from scoring.bridge.facts import Line
from scoring.bridge.grouped import grouped
from scoring.bridge.seats import Seat
from scoring.queries.access import open_records
from scoring.queries.analysis.tables import Table, cards_at, rules_of_lines, solved_deals
from scoring.queries.sheets import Scorecard, ScorecardLine, Sheets


def card_split(sheets: Sheets, card: Scorecard) -> Split:
    """A team's is by pair, in place of by partner."""
    session = sheets.session
    deals = solved_deals(open_records(session) if card.has_contracts else ())
    lines = grouped((ln for ln in sheets.results.facts.lines if ln.counts), lambda ln: ln.board)
    boards = []
    for shown in card.lines:
        line, solved = shown.line, deals.get((session.pk, shown.line.board))
        tables = [_table(each) for each in lines.get(line.board, ())] if solved else []
        solved, elsewhere = cards_at(_table(line), tables, solved)
        seat = Seat(shown.seat) if shown.seat else None
        board = played_board(shown)
        partner = _partner(sheets, shown)
        boards.append(
            replace(board, solved=solved, elsewhere=elsewhere, partner=partner, seat=seat)
        )
    return Split(boards, rules_of_lines(sheets.rules).scoring)


def played_board(shown: ScorecardLine) -> PlayedBoard:
    line = shown.line
    return PlayedBoard(
        line.board, shown.side, line.result, shown.points, shown.top, bool(line.ruling)
    )


def _table(line: Line) -> Table:
    return Table(line.ns, line.ew, line.result, line.foul_group, bool(line.ruling))


def _partner(sheets: Sheets, shown: ScorecardLine) -> Partner | None:
    if shown.partner:
        return Partner(shown.partner.names, shown.partner.url)
    if not sheets.kind.has_teams:
        return None
    pair = sheets.pairs[shown.line.pair(shown.side)].facts
    return Partner(pair.names or "Not recorded")
