"""Members' queries: when they are taken, the staff's queue, and the answers that are public."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from scoring.bridge.figures import counted
from scoring.models import Club, ClubSession, Pair, ScoreQuery, Section, TravellerRow
from scoring.queries.mentions import Mentions, spellings_of


@dataclass(frozen=True)
class QueriedLine:
    """A query beside its line as that stands now."""

    query: ScoreQuery
    row: TravellerRow | None  # None once the line is removed
    pair: Pair | None

    @property
    def board(self) -> int:
        return self.row.board.number if self.row else self.query.board

    @property
    def words_now(self) -> str:
        return line_words(self.row) if self.row else "The line has been removed"

    @property
    def players(self) -> str:
        players = (self.pair.first_player, self.pair.second_player) if self.pair else ()
        return " & ".join(player.name for player in players if player)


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


def rows_to_describe() -> QuerySet[TravellerRow]:
    """With all that `line_words` reads."""
    others = Section.objects.filter(session=OuterRef("session")).exclude(pk=OuterRef("ns__section"))
    rows = TravellerRow.objects.select_related("board", "ns__section", "ew__section")
    return rows.annotate(among_sections=Exists(others))


def line_words(row: Any) -> str:
    ns, ew = (pair.key.label(row.among_sections) for pair in (row.ns, row.ew))
    ruling = f"; {row.ruling.words}" if row.ruling else ""
    return f"{ns} v {ew}: {row.result}{ruling}"


def queries_of(club: Club) -> QuerySet[ScoreQuery]:
    queries = ScoreQuery.objects.filter(session__club=club, session__deleted_at=None)
    return queries.select_related("session__club", "answered_by")


def waiting_in(club: Club) -> QuerySet[ScoreQuery]:
    return queries_of(club).filter(state=ScoreQuery.State.OPEN).order_by("asked_at", "pk")


def with_lines(queries: Iterable[ScoreQuery]) -> list[QueriedLine]:
    queries = list(queries)
    rows = rows_to_describe().in_bulk({query.row_id for query in queries})
    named = Pair.objects.select_related("section", "first_player", "second_player")
    pairs = named.in_bulk({query.pair_id for query in queries})
    return [
        QueriedLine(query, rows.get(query.row_id), pairs.get(query.pair_id)) for query in queries
    ]


def public_answers(session: ClubSession, board: int) -> list[Any]:
    """Nothing that a member typed is read. An answer follows its line to a renumbered board."""
    on_board = Q(row_id__in=session.rows.filter(board__number=board).values("pk"))
    line_removed = Q(board=board) & ~Q(row_id__in=session.rows.values("pk"))
    answered = session.queries.filter(on_board | line_removed).exclude(state=ScoreQuery.State.OPEN)
    answers = answered.order_by("-answered_at").values(
        "line_words", "state", "answer", "answered_at"
    )
    hidden = session.club.players.filter(hidden=True, erased=False)
    if answers and hidden:
        mentions = Mentions(spellings_of(list(hidden)), ())
        return [
            {**each, "answer": mentions.replace(each["answer"], "[name withheld]")}
            for each in answers
        ]
    return list(answers)
