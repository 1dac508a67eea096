"""Storing a whole session that was read from a file."""

from django.utils import timezone

from scoring.actions.players import Roll
from scoring.bridge.facts import BoardFacts, Line, PairFacts, PairKey, PairLine, SessionFacts
from scoring.bridge.refusal import Refusal
from scoring.models import (
    Board,
    Club,
    ClubSession,
    HandRecord,
    Pair,
    Penalty,
    Player,
    Section,
    TravellerRow,
    User,
    creating,
)
from scoring.models.club import NAME_LENGTH
from scoring.models.session import REASON_LENGTH


def import_session(
    club: Club, user: User | None, facts: SessionFacts, *, publish: bool = False
) -> ClubSession:
    """Whole or not at all."""
    if facts.date is None:
        raise Refusal("The session has no date.")
    session = ClubSession(
        club=club,
        title=facts.title[:NAME_LENGTH] or f"{facts.date:%A} Pairs",
        date=facts.date,
        stored_rules=facts.rules.as_dict(),
        published_at=timezone.now() if publish else None,
    )
    with creating(session, user, "Imported the session"):
        boards = {board.number: _board(session, board) for board in facts.boards}
        Board.objects.bulk_create(boards.values())
        pairs = _store_pairs(session, facts)
        TravellerRow.objects.bulk_create(
            _row(line, boards[line.board], pairs[line.ns], pairs[line.ew]) for line in facts.lines
        )
        HandRecord.objects.bulk_create(HandRecord.of(session, deal) for deal in facts.deals)
    return session


def _row(line: Line, board: Board, ns: Pair, ew: Pair) -> TravellerRow:
    row = TravellerRow(
        session=board.session,
        board=board,
        ns=ns,
        ew=ew,
        ruling_reason=line.ruling_reason[:REASON_LENGTH],
        foul_group=line.foul_group,
        round=line.round,
        table=line.table,
    )
    row.result, row.ruling = line.result, line.ruling
    return row


def _board(session: ClubSession, board: BoardFacts) -> Board:
    usual = BoardFacts.standard(board.number)
    return Board(
        session=session,
        number=board.number,
        dealer="" if board.dealer is usual.dealer else board.dealer,
        vulnerability="" if board.vulnerability is usual.vulnerability else board.vulnerability,
    )


def _store_pairs(session: ClubSession, facts: SessionFacts) -> dict[PairKey, Pair]:
    apart = {pair.key.section for pair in facts.pairs if pair.key.line is not PairLine.ALL}
    sections = {
        letter: Section(session=session, letter=letter, numbered_apart=letter in apart)
        for letter in facts.sections or ["A"]
    }
    Section.objects.bulk_create(sections.values())
    roll = Roll(session.club)
    seated: set[Player] = set()

    def stored(pair: PairFacts) -> Pair:
        players: list[Player | None] = [None, None]
        for seat, person in enumerate(pair.players[:2]):
            players[seat] = player = roll.match(person, seated)
            seated.add(player)
        return Pair(
            session=session,
            section=sections[pair.key.section],
            line=pair.key.line,
            number=pair.key.number,
            direction=pair.direction or "",
            first_player=players[0],
            second_player=players[1],
            ranked=pair.ranked,
        )

    pairs = {pair.key: stored(pair) for pair in facts.pairs}
    Pair.objects.bulk_create(pairs.values())
    Penalty.objects.bulk_create(
        Penalty(
            session=session,
            pair=pairs[pair.key],
            percent_of_top=fine.percent_of_top,
            imps=fine.imps,
            reason=fine.reason[:REASON_LENGTH],
        )
        for pair in facts.pairs
        for fine in pair.penalties
    )
    return pairs
