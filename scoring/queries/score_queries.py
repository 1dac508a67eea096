"""Members' queries: when they are taken, the staff's queue, and the answers that are public."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from scoring.bridge.facts import EntrantKey, Line, PairKey, SessionFacts
from scoring.bridge.figures import counted
from scoring.bridge.results import Results
from scoring.models import Club, ClubSession, Pair, ScoreQuery, Section, TravellerRow
from scoring.queries.entry import is_directors
from scoring.queries.mentions import withholding
from scoring.queries.query_verdicts import Verdict, verdicts_on


@dataclass(frozen=True)
class QueriedLine:
    """A query beside its line as that stands now."""

    query: ScoreQuery
    row: TravellerRow | None  # None once the line is removed
    pair: Pair | None
    verdict: Verdict | None = None  # None while it waits

    @property
    def board(self) -> int:
        return self.row.board.number if self.row else self.query.board

    @property
    def words_now(self) -> str:
        if self.row:
            return line_words(self.row)
        return "The line has been removed" if self.query.row_id else self.query.line_words

    @property
    def is_ruled(self) -> bool:
        return self.row is not None and is_directors(self.row.ruling, self.row.ruling_reason)

    @property
    def pair_label(self) -> str:
        pair: Any = self.pair
        return _label(pair, pair.among_sections) if pair else ""

    @property
    def sent_from(self) -> str:
        """“pair 3”, “team 3”, or for an individual “player 8 or 1”."""
        noun = self.query.session.rules.event.kind.entrant
        return f"{noun} {self.pair_label.replace('-', ' or ')}"

    @property
    def players(self) -> str:
        players = (self.pair.first_player, self.pair.second_player) if self.pair else ()
        return " & ".join(player.name for player in players if player)


def _label(pair: Pair, among_sections: bool) -> str:
    return pair.label if pair.plays_for else pair.key.label(among_sections)


def closes_at(session: ClubSession) -> datetime.datetime | None:
    days = session.club.correction_days
    if not (session.published_at and days):
        return None
    return session.published_at + datetime.timedelta(days=days)


def why_closed(session: ClubSession) -> str:
    """Empty while queries are taken."""
    if not session.is_published:
        return "Scores can be queried once the results are published."
    if (end := closes_at(session)) is None:
        return "This club does not take queries here. Please speak to the director."
    if timezone.now() < end:
        return ""
    end = end.astimezone(session.club.zone)
    return (
        f"The time for queries ended on {end.day} {end:%B %Y at %H:%M}, "
        f"{counted(session.club.correction_days, 'day')} after the results were published. "
        "Please speak to the director."
    )


def pairs_of(facts: SessionFacts, entrant: EntrantKey) -> dict[PairKey, int | None]:
    """Those that play for it, or else itself, with their ids."""
    return {pair.key: pair.id for pair in facts.pairs if entrant in facts.entrants_of(pair.key)}


def lines_of(facts: SessionFacts, entrant: EntrantKey) -> list[Line]:
    pairs = pairs_of(facts, entrant)
    return [line for line in facts.lines if line.ns in pairs or line.ew in pairs]


def unscored_boards(results: Results, pair: PairKey) -> dict[int, Line | None]:
    """The boards on which a pair has no score, each with its blank or unplayed line if any."""
    own = {line.board: line for line in lines_of(results.facts, pair)}
    scored = {each.line.board for each, _ in results.by_entrant[pair]}
    return {
        board.number: own.get(board.number)
        for board in results.facts.boards
        if board.number not in scored
    }


def rows_to_describe() -> QuerySet[TravellerRow]:
    """With all that `line_words` reads."""
    others = Section.objects.filter(session=OuterRef("session")).exclude(pk=OuterRef("ns__section"))
    rows = TravellerRow.objects.select_related("board", "ns__section", "ew__section")
    return rows.annotate(among_sections=Exists(others))


def line_words(row: Any) -> str:
    ns, ew = (_label(pair, row.among_sections) for pair in (row.ns, row.ew))
    ruling = f"; {row.ruling.words}" if row.ruling else ""
    return f"{ns} v {ew}: {row.result}{ruling}"


def queries_of(club: Club) -> QuerySet[ScoreQuery]:
    queries = ScoreQuery.objects.filter(session__club=club, session__deleted_at=None)
    return queries.select_related("session__club", "answered_by")


def waiting_in(club: Club) -> QuerySet[ScoreQuery]:
    return queries_of(club).filter(state=ScoreQuery.State.OPEN).order_by("asked_at", "pk")


def with_lines(queries: Iterable[ScoreQuery]) -> list[QueriedLine]:
    queries = list(queries)
    lines = _lines_of(queries)
    verdicts = verdicts_on(lines)
    named = Pair.objects.select_related("section", "first_player", "second_player")
    others = Section.objects.filter(session=OuterRef("session")).exclude(pk=OuterRef("section"))
    pairs = named.annotate(among_sections=Exists(others)).in_bulk(
        {query.pair_id for query in queries}
    )
    return [
        QueriedLine(query, row, pairs.get(query.pair_id), verdicts.get(query.pk))
        for query, row in lines
    ]


def _lines_of(queries: list[ScoreQuery]) -> list[tuple[ScoreQuery, TravellerRow | None]]:
    """A query whose line has gone, or that had none, takes its pair's line on that board."""
    rows = rows_to_describe().in_bulk({query.row_id for query in queries})
    seated: dict[tuple[int, int], TravellerRow] = {}
    if lost := [query for query in queries if query.row_id not in rows]:
        pairs, boards = {query.pair_id for query in lost}, {query.board for query in lost}
        for row in rows_to_describe().filter(
            Q(ns__in=pairs) | Q(ew__in=pairs), board__number__in=boards
        ):
            seated |= {(pair, row.board.number): row for pair in (row.ns_id, row.ew_id)}
    return [
        (query, rows.get(query.row_id) or seated.get((query.pair_id, query.board)))
        for query in queries
    ]


def queries_on(session: ClubSession, board: int) -> QuerySet[ScoreQuery]:
    """A query follows its line to a renumbered board."""
    on_board = Q(row_id__in=session.rows.filter(board__number=board).values("pk"))
    has_no_line = Q(board=board) & ~Q(row_id__in=session.rows.values("pk"))
    return session.queries.filter(on_board | has_no_line)


def boards_queried(
    session: ClubSession, pair_id: int | None = None, *others: int | None
) -> dict[int, bool]:
    """Where these pairs or their opponents have sent a query, and whether one is still waiting."""
    boards: dict[int, bool] = {}
    ids = {pair_id, *others}
    for query, row in _lines_of(list(session.queries.all())):
        if query.pair_id in ids or (row and ids & {row.ns_id, row.ew_id}):
            number = row.board.number if row else query.board
            boards[number] = boards.get(number, False) or query.state == ScoreQuery.State.OPEN
    return dict(sorted(boards.items()))


def public_answers(session: ClubSession, board: int) -> list[Any]:
    """Nothing that a member typed is read."""
    answered = queries_on(session, board).exclude(state=ScoreQuery.State.OPEN)
    if not (queries := list(answered.order_by("-answered_at").defer("text", "asker"))):
        return []
    verdicts = verdicts_on(_lines_of(queries))
    withheld = withholding(session.club.players.filter(hidden=True, erased=False))
    return [
        {
            "line_words": query.line_words,
            "state": query.state,
            "answer": withheld(query.answer),
            "answered_at": query.answered_at,
            "verdict": verdicts[query.pk],
        }
        for query in queries
    ]
