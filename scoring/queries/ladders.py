"""A ladder's table, worked out afresh from the standings."""

import datetime
from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from scoring.bridge.close_figures import finer_figures
from scoring.bridge.figures import counted, fixed
from scoring.bridge.ladder import Rung, climb
from scoring.models import ClubSession, Ladder
from scoring.queries.past_results import (
    PairResult,
    ShownPlayer,
    pair_results,
    published_sessions,
    shown_players,
)

Entrant = frozenset[int]


class LadderScore(NamedTuple):
    day: str
    url: str
    figure: str
    working: str  # “55.00 − 3.10”, where a handicap was added
    counts: bool


@dataclass(frozen=True)
class LadderRow:
    players: list[ShownPlayer]
    rung: Rung[Entrant]
    scores: list[LadderScore]
    finer: str = ""  # the average to more decimals, where two would make it look tied

    @property
    def player_ids(self) -> str:
        return " ".join(str(player.id) for player in self.players if player.id)


@dataclass(frozen=True)
class LadderTable:
    placed: list[LadderRow]
    short: list[LadderRow]  # of the minimum attendance
    sessions: int
    changed_at: datetime.datetime | None
    lacks_handicaps: bool  # in every session
    scratch_sessions: int = 0  # those with no handicaps, on a ladder that adds them

    @property
    def has_close_places(self) -> bool:
        return any(row.finer for row in self.placed)


def method_words(ladder: Ladder) -> str:
    """Enough for a reader to check the figures."""
    scores = f"best {counted(ladder.best, 'score')}" if ladder.best else "scores"
    words = f"The average of each {ladder.by}’s {scores}"
    if ladder.weekday:
        words += f" on {ladder.get_weekday_display()}s"
    words += f", {_handicap_words(ladder)}."
    if ladder.fewest_sessions > 1:
        words += f" It takes {ladder.fewest_sessions} sessions to be placed."
    return words


def _handicap_words(ladder: Ladder) -> str:
    """Asking for handicaps does not give a session any."""
    if not ladder.with_handicap:
        return "without handicaps"
    counting = Q(standings__percent__isnull=False, standings__pair__ranked=True)
    handicapped = counting & Q(standings__pair__handicap__isnull=False)
    found = _sessions_of(ladder).aggregate(
        counting=Count("pk", filter=counting, distinct=True),
        handicapped=Count("pk", filter=handicapped, distinct=True),
    )
    if found["handicapped"] == found["counting"]:
        return "with handicaps"
    if not found["handicapped"]:
        return "without handicaps so far"
    return f"adding handicaps in only {found['handicapped']} of {found['counting']} sessions"


def _sessions_of(ladder: Ladder) -> QuerySet[ClubSession]:
    dates = ladder.first_date, ladder.last_date
    sessions = published_sessions(ladder.club).filter(date__range=dates)
    return sessions.filter(date__iso_week_day=ladder.weekday) if ladder.weekday else sessions


def ladder_table(ladder: Ladder) -> LadderTable:
    club = ladder.club
    results = pair_results(club, _sessions_of(ladder), Q(percent__isnull=False, pair__ranked=True))
    players = shown_players(club, results)

    percents: dict[Entrant, list[Fraction]] = defaultdict(list)
    scores: dict[Entrant, list[LadderScore]] = defaultdict(list)
    for result in results:
        percent, score = _score(result, ladder.with_handicap)
        for entrant in _entrants(result, ladder):
            percents[entrant].append(percent)
            scores[entrant].append(score)

    names = {
        entrant: sorted((players[pk] for pk in entrant), key=lambda player: player.name.casefold())
        for entrant in percents
    }
    by_name = sorted(names, key=lambda entrant: [p.name.casefold() for p in names[entrant]])
    rungs = climb({each: percents[each] for each in by_name}, ladder.best, ladder.fewest_sessions)
    finer = finer_figures({rung.entrant: rung.average for rung in rungs if rung.place}, club.rules)
    rows = [
        LadderRow(
            names[rung.entrant],
            rung,
            [s._replace(counts=at in rung.counting) for at, s in enumerate(scores[rung.entrant])],
            finer.get(rung.entrant, ""),
        )
        for rung in rungs
    ]
    nights = {result.night.url for result in results}
    scratch = nights - {result.night.url for result in results if result.handicap is not None}
    return LadderTable(
        placed=[row for row in rows if row.rung.place],
        short=[row for row in rows if not row.rung.place],
        sessions=len(nights),
        changed_at=max((result.night.changed_at for result in results), default=None),
        lacks_handicaps=ladder.with_handicap and scratch == nights,
        scratch_sessions=len(scratch) if ladder.with_handicap else 0,
    )


def _entrants(result: PairResult, ladder: Ladder) -> list[Entrant]:
    if ladder.by == Ladder.By.PLAYER:
        return [frozenset([pk]) for pk in result.player_ids]
    return [result.player_ids] if len(result.player_ids) == 2 else []


def _score(result: PairResult, with_handicap: bool) -> tuple[Fraction, LadderScore]:
    percent, show, working = result.percent or Fraction(0), result.night.rules.show_percent, ""
    if with_handicap and result.handicap:
        working = f"{show(percent)} {'+' if result.handicap > 0 else '−'} "
        working += fixed(abs(result.handicap))
        percent += result.handicap
    return percent, LadderScore(result.night.day, result.url, show(percent), working, counts=True)
