"""Recording that pairs sat the wrong way round, or played the wrong board."""

from enum import StrEnum

from django.db.models import Q

from scoring.actions.rulings import stored_row
from scoring.bridge.engine import directions_of
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import AVERAGE_PLUS, UNSCORED, Artificial, Assigned, Ruling
from scoring.bridge.seats import Side
from scoring.bridge.table_result import NOT_PLAYED, TableResult
from scoring.models import Board, ClubSession, Pair, TravellerRow, User, editing
from scoring.models.snapshot import Snapshot

DEPRIVED = "The opponents had already played this board at another table."


class Reach(StrEnum):
    BOARD = "board"
    TABLE = "table"  # every board that these two pairs played in the round
    ROOM = "room"  # every table in the round


def swap_direction(row: TravellerRow, user: User | None, reach: Reach) -> None:
    """The score stays with the cards, and an average with the pair it was given to."""
    session = row.session
    with editing(session, user) as edit:
        row = stored_row(row)
        rows, where = session.rows.filter(round=row.round), f"in round {row.round}"
        if reach is Reach.ROOM and row.round:
            rows, who = rows.filter(ns__section=row.ns.section), "every table"
        else:
            # Those already swapped one at a time are left as they are.
            rows, who = rows.filter(ns=row.ns, ew=row.ew), f"{_label(row.ns)} and {_label(row.ew)}"
            if reach is Reach.BOARD:
                rows, where = rows.filter(pk=row.pk), f"on board {row.board.number}"
            elif not row.round:
                where = "on all their boards"
        edit.summary = edit.summary or f"Swapped the direction of {who} {where}"
        _fix_directions(session)
        for swapped in rows:
            swapped.ns_id, swapped.ew_id = swapped.ew_id, swapped.ns_id
            ruling = swapped.ruling
            if ruling and not any(isinstance(ruling.award(side), Assigned) for side in Side):
                swapped.ruling = Ruling(ruling.ew, ruling.ns)
            swapped.save()


def _label(pair: Pair) -> str:
    return pair.key.label()


def _fix_directions(session: ClubSession) -> None:
    """A list that was worked out from where a pair mostly sat must not change with a swap."""
    facts = Snapshot.of(session.pk).facts()
    if facts.rules.winners == 2:
        directions = directions_of(facts)
        for side in Side:
            ids = [pair.id for pair in facts.pairs if directions[pair.key] is side]
            session.pairs.filter(pk__in=ids, line="ALL", direction="").update(direction=side)


def record_wrong_board(
    board: Board, user: User | None, ns: Pair, ew: Pair, result: TableResult
) -> None:
    """Law 15: the result stands, and the opponents they were due to meet get average-plus."""
    summary = f"Recorded that {_label(ns)} and {_label(ew)} played board {board.number} by mistake"
    with editing(board.session, user, summary):
        if ns == ew:
            raise Refusal("Choose two different pairs.")
        due = list(board.rows.filter(Q(ns__in=[ns, ew]) | Q(ew__in=[ns, ew])).order_by("pk"))
        deprived: list[tuple[Pair, Side]] = []
        for row in due:
            others = [
                (p, s) for p, s in ((row.ns, Side.NS), (row.ew, Side.EW)) if p not in (ns, ew)
            ]
            _require_unplayed(row, ns, ew, result, is_their_own=not others)
            deprived += others

        board.rows.filter(pk__in=[row.pk for row in due]).delete()
        played = TravellerRow(session=board.session, board=board, ns=ns, ew=ew)
        played.result = result
        played.save()
        if deprived:
            _award_average_plus(board, deprived, stand_in=ns)


def _require_unplayed(
    row: TravellerRow, ns: Pair, ew: Pair, result: TableResult, is_their_own: bool
) -> None:
    if is_their_own:
        raise Refusal(
            f"{_label(ns)} and {_label(ew)} have a line of their own on this board. "
            "Type the result there."
        )
    # The same score on one of their lines is this result, typed where the movement expected it.
    if row.score is not None and row.score != result.score:
        raise Refusal(
            f"{_label(row.ns)} v {_label(row.ew)} already has a result here ({row.result}), "
            "and nobody counts twice. If that was played first, it stands (Law 15): give the "
            "pairs who lost the board an artificial score. If not, clear that line first."
        )


def _award_average_plus(board: Board, deprived: list[tuple[Pair, Side]], stand_in: Pair) -> None:
    """Two deprived pairs share a line. One alone faces `stand_in`, for whom the line is void."""
    plus = Artificial(AVERAGE_PLUS)
    if len(deprived) > 1:
        (ns, _), (ew, _), *_ = sorted(deprived, key=lambda seat: seat[1] is Side.EW)
        ruling = Ruling(plus, plus)
    elif deprived[0][1] is Side.NS:
        ns, ew, ruling = deprived[0][0], stand_in, Ruling(plus, UNSCORED)
    else:
        ns, ew, ruling = stand_in, deprived[0][0], Ruling(UNSCORED, plus)
    row = TravellerRow(session=board.session, board=board, ns=ns, ew=ew, ruling_reason=DEPRIVED)
    row.result, row.ruling = NOT_PLAYED, ruling
    row.save()
