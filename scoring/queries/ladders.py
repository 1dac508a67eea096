"""A ladder's table, worked out from the standings, and kept until any of it changes."""

import datetime
import hashlib
from collections import defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from django.core.cache import cache
from django.db import connection
from django.db.models import Count, Q, QuerySet
from django.utils.crypto import salted_hmac

from scoring.bridge.close_figures import finer_figures
from scoring.bridge.figures import counted, fixed
from scoring.bridge.ladder import Rung, best_of, climb
from scoring.models import ClubSession, Ladder
from scoring.queries.access import LARGEST_ID
from scoring.queries.past_results import (
    PairResult,
    ShownPlayer,
    pair_results,
    published_sessions,
    shown_players,
)
from scoring.queries.results import one_moment
from scoring.queries.standing_players import played_by

Entrant = frozenset[int]


class LadderScore(NamedTuple):
    day: str
    url: str
    figure: str
    working: str  # “55.00 − 3.10”, where a handicap was added
    counts: bool
    date: datetime.date = datetime.date.min
    percent: Fraction = Fraction(0)


@dataclass(frozen=True)
class LadderRow:
    players: list[ShownPlayer]
    rung: Rung[Entrant]
    scores: list[LadderScore]
    finer: str = ""  # the average to more decimals, where two would make it look tied
    played: int = 0
    token: str = ""  # in the address of its scores

    @property
    def tally(self) -> str:
        """“Best 2 of 3 scores”."""
        kept = len(self.rung.counting)
        return f"Best {kept} of " * (kept < self.played) + counted(self.played, "score")

    @property
    def names(self) -> str:
        return " & ".join(player.name for player in self.players)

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
    state: str = ""  # of a summary: what it was worked out from

    @property
    def rows(self) -> list[LadderRow]:
        return self.placed + self.short

    @property
    def leader_words(self) -> str:
        """For a link shared in a chat."""
        return " ".join(f"{row.rung.place_words} {row.names}." for row in self.placed[:3])

    @property
    def has_close_places(self) -> bool:
        return any(row.finer for row in self.placed)


def method_words(ladder: Ladder) -> str:
    """Enough for a reader to check the figures."""
    scores = f"best {counted(ladder.best, 'score')}" if ladder.best else "scores"
    words = f"The average of each {ladder.by}’s {scores}"
    words += " in matches" * ladder.counts_matches
    if ladder.weekday:
        words += f" on {ladder.get_weekday_display()}s"
    share = "as a percentage of the points shared out"
    words += f", {share if ladder.counts_matches else _handicap_words(ladder)}."
    if ladder.fewest_sessions > 1:
        words += f" It takes {ladder.fewest_sessions} sessions to be placed."
    return words


def _handicap_words(ladder: Ladder) -> str:
    """Asking for handicaps does not give a session any."""
    if not ladder.with_handicap:
        return "without handicaps"
    counting = Q(standings__percent__isnull=False, standings__place__isnull=False)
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


def ladder_state(slug: str, pk: int) -> str | None:
    """Differs once anything that the ladder shows does. Plain SQL: every visit asks this.

    Its sessions are listed, since a count or a sum would miss one that took another's place.
    """
    joined = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT l.*, c.revision, (SELECT {joined}(s.id || '.' || s.revision, ' ') "
            "FROM scoring_clubsession s WHERE s.club_id = c.id "
            "AND s.date BETWEEN l.first_date AND l.last_date "
            "AND s.published_at IS NOT NULL AND s.deleted_at IS NULL) FROM scoring_ladder l "
            "JOIN scoring_club c ON c.id = l.club_id WHERE l.id = %s AND c.slug = %s",
            [min(pk, LARGEST_ID), slug],
        )
        found = cursor.fetchone()
    return hashlib.sha256(repr(found).encode()).hexdigest() if found else None


def ladder_summary(ladder: Ladder) -> tuple[LadderTable, str]:
    """Its table without each row's scores, and its method. Staff see the same as the public."""
    with one_moment():  # so that what is kept matches its key
        key = f"ladder:{ladder_state(ladder.club.slug, ladder.pk)}"
        summary: tuple[LadderTable, str] | None = cache.get(key)
        if summary is None:
            ladder = Ladder.objects.select_related("club").filter(pk=ladder.pk).first() or ladder
            table = replace(ladder_table(ladder, with_scores=False), state=key)
            cache.set(key, summary := (table, method_words(ladder)))
    return summary


def ladder_table(ladder: Ladder, with_scores: bool = True) -> LadderTable:
    club, results = ladder.club, _results(ladder)
    players = shown_players(club, results)

    played: dict[Entrant, list[PairResult]] = defaultdict(list)
    for result in results:
        for entrant in _entrants(result, ladder):
            played[entrant].append(result)
    percents = {
        entrant: [_percent(each, ladder) for each in own] for entrant, own in played.items()
    }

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
            _scores(played[rung.entrant], ladder) if with_scores else [],
            finer.get(rung.entrant, ""),
            len(played[rung.entrant]),
            _token(ladder, {pk: players[pk] for pk in rung.entrant}),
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


def scores_of(entrant: Entrant, ladder: Ladder) -> list[LadderScore]:
    """Oldest first. Nobody else's are read."""
    found = _results(ladder, played_by(entrant))
    own = [each for each in found if entrant in _entrants(each, ladder)]
    return _scores(own, ladder)


def _results(ladder: Ladder, *only: Q) -> list[PairResult]:
    scored = Q(match_share__isnull=False) if ladder.counts_matches else Q(percent__isnull=False)
    counting = Q(*only, scored, place__isnull=False)
    return pair_results(ladder.club, _sessions_of(ladder), counting)


def _token(ladder: Ladder, players: dict[int, ShownPlayer]) -> str:
    """It outlasts a change of place. It gives away no id, and changes when a name is hidden."""
    who = ladder.pk, sorted((pk, player.id) for pk, player in players.items())
    return salted_hmac("ladder row", repr(who), algorithm="sha256").hexdigest()[:12]


def _entrants(result: PairResult, ladder: Ladder) -> list[Entrant]:
    if ladder.by == Ladder.By.PLAYER:
        return [frozenset([pk]) for pk in result.player_ids]
    return [each for each in result.partnerships if len(each) == 2]


def _percent(result: PairResult, ladder: Ladder) -> Fraction:
    percent = (result.match_share if ladder.counts_matches else result.percent) or Fraction(0)
    return percent + result.handicap if ladder.with_handicap and result.handicap else percent


def _scores(own: list[PairResult], ladder: Ladder) -> list[LadderScore]:
    percents = [_percent(result, ladder) for result in own]
    counting, scores = best_of(percents, ladder.best), []
    for position, (result, percent) in enumerate(zip(own, percents, strict=True)):
        night, working = result.night, ""
        show, counts = night.rules.show_percent, position in counting
        if ladder.with_handicap and result.handicap:
            working = f"{show(percent - result.handicap)} {'+' if result.handicap > 0 else '−'} "
            working += fixed(abs(result.handicap))
        scores.append(
            LadderScore(night.day, result.url, show(percent), working, counts, night.date, percent)
        )
    return scores
