"""A ladder's table, worked out from the standings, and kept until any of it changes."""

import datetime
import hashlib
from collections import defaultdict
from dataclasses import dataclass, replace

from django.core.cache import cache
from django.db import connection
from django.db.models import Count, Q
from django.utils.crypto import salted_hmac

from scoring.bridge.close_figures import finer_figures
from scoring.bridge.figures import counted, short
from scoring.bridge.ladder import PartnerRules, Rung, climb
from scoring.models import Ladder
from scoring.queries.access import LARGEST_ID
from scoring.queries.ladder_scores import Entrant as Entrant
from scoring.queries.ladder_scores import LadderScore as LadderScore
from scoring.queries.ladder_scores import Scorer
from scoring.queries.ladder_sessions import by_hand_words, counted_sessions, regulars_words
from scoring.queries.past_results import PairResult, ShownPlayer, shown_players
from scoring.queries.results import one_moment
from scoring.queries.standing_players import played_by


@dataclass(frozen=True)
class LadderRow:
    players: list[ShownPlayer]
    rung: Rung[Entrant]
    scores: list[LadderScore]
    finer: str = ""  # the average to more decimals, where two would make it look tied
    played: int = 0
    token: str = ""  # in the address of its scores
    figure: str = ""  # “56.78%”, or points
    lacks: str = ""  # why it is not placed

    @property
    def tally(self) -> str:
        """“Best 2 of 3 scores”."""
        kept = len(self.rung.counting)
        words = f"Best {kept} of " * (kept < self.played) + counted(self.played, "score")
        return words + f", {counted(self.rung.partners, 'partner')}" * bool(self.rung.partners)

    @property
    def names(self) -> str:
        return " & ".join(player.name for player in self.players)

    @property
    def player_ids(self) -> str:
        return " ".join(str(player.id) for player in self.players if player.id)


@dataclass(frozen=True)
class LadderTable:
    placed: list[LadderRow]
    short: list[LadderRow]  # of sessions or partners
    sessions: int
    changed_at: datetime.datetime | None
    lacks_handicaps: bool  # in every session
    scratch_sessions: int = 0  # those with no handicaps, on a ladder that adds them
    state: str = ""  # of a summary: what it was worked out from
    by_hand: str = ""  # the sessions added and left out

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
    words = f"The {'total' if ladder.counts_places else 'average'} of each {ladder.by}’s {scores}"
    words += " in matches" * ladder.counts_matches
    regulars = ladder.tagged_only and regulars_words(ladder)
    if ladder.tagged_only:
        words += f" at {regulars}" if regulars else " in the sessions chosen for it"
    if ladder.weekday and (regulars or not ladder.tagged_only):
        words += f" on {ladder.get_weekday_display()}s"
    if ladder.counts_places:
        words += f". From first place down, a session scores {', '.join(map(short, ladder.scale))}"
        words += ", and those who tie share the points."
    else:
        share = "as a percentage of the points shared out"
        words += f", {share if ladder.counts_matches else _handicap_words(ladder)}."
    if most := ladder.most_with_partner:
        words += f" At most {counted(most, 'score')} with any one partner can count."
    needs = [f"{ladder.fewest_sessions} sessions"] * (ladder.fewest_sessions > 1)
    if ladder.fewest_partners:
        needs.append(counted(ladder.fewest_partners, "different partner"))
    return words + f" It takes {' and '.join(needs)} to be placed." * bool(needs)


def unplaced_heading(ladder: Ladder) -> str:
    return (
        "Not placed" if ladder.minds_partners else f"Fewer than {ladder.fewest_sessions} sessions"
    )


def _lacks(rung: Rung[Entrant], played: int, ladder: Ladder) -> str:
    needs = []
    if (sessions := ladder.fewest_sessions - rung.allowed) > 0:
        needs.append(
            counted(sessions, "more score") + " within the limit" * (rung.allowed < played)
        )
    if (partners := (ladder.fewest_partners or 0) - rung.partners) > 0:
        needs.append(counted(partners, "more partner"))
    return f"Needs {' and '.join(needs)}" if needs else ""


def _handicap_words(ladder: Ladder) -> str:
    """Asking for handicaps does not give a session any."""
    if not ladder.with_handicap:
        return "without handicaps"
    counting = Q(standings__percent__isnull=False, standings__place__isnull=False)
    handicapped = counting & Q(standings__pair__handicap__isnull=False)
    found = counted_sessions(ladder).aggregate(
        counting=Count("pk", filter=counting, distinct=True),
        handicapped=Count("pk", filter=handicapped, distinct=True),
    )
    if found["handicapped"] == found["counting"]:
        return "with handicaps"
    if not found["handicapped"]:
        return "without handicaps so far"
    return f"adding handicaps in only {found['handicapped']} of {found['counting']} sessions"


def ladder_state(slug: str, pk: int) -> str | None:
    """Differs once anything that the ladder shows does. Plain SQL: every visit asks this.

    Its sessions are listed, since a count or a sum would miss one that took another's place.
    Tags move the club's revision, but one may name a session outside the dates.
    """
    joined = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT l.*, c.revision, (SELECT {joined}(s.id || '.' || s.revision, ' ') "
            "FROM scoring_clubsession s WHERE s.club_id = c.id "
            "AND s.date BETWEEN l.first_date AND l.last_date "
            "AND s.published_at IS NOT NULL AND s.deleted_at IS NULL), "
            f"(SELECT {joined}(s.id || '.' || s.revision, ' ') FROM scoring_laddertag t "
            "JOIN scoring_clubsession s ON s.id = t.session_id WHERE t.ladder_id = l.id "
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
    club, scorer = ladder.club, Scorer(ladder)
    results = scorer.results()
    players = shown_players(club, results)

    played: dict[Entrant, list[PairResult]] = defaultdict(list)
    for result in results:
        for entrant in scorer.entrants(result):
            played[entrant].append(result)

    names = {
        entrant: sorted((players[pk] for pk in entrant), key=lambda player: player.name.casefold())
        for entrant in played
    }
    by_name = sorted(names, key=lambda entrant: [p.name.casefold() for p in names[entrant]])
    rungs = climb(
        {each: [scorer.value(result) for result in played[each]] for each in by_name},
        ladder.best,
        ladder.fewest_sessions,
        adds_up=ladder.counts_places,
        partners={each: scorer.partners(each, own) for each, own in played.items()},
        rules=PartnerRules(ladder.fewest_partners or 0, ladder.most_with_partner),
    )
    rules = None if ladder.counts_places else club.rules
    finer = finer_figures({rung.entrant: rung.figure for rung in rungs if rung.place}, rules)
    rows = [
        LadderRow(
            names[rung.entrant],
            rung,
            scorer.scores(rung.entrant, played[rung.entrant], players) if with_scores else [],
            finer.get(rung.entrant, ""),
            len(played[rung.entrant]),
            _token(ladder, {pk: players[pk] for pk in rung.entrant}),
            f"{rules.show_percent(rung.figure)}%" if rules else short(rung.figure),
            _lacks(rung, len(played[rung.entrant]), ladder),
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
        by_hand=by_hand_words(ladder),
    )


def scores_of(entrant: Entrant, ladder: Ladder) -> list[LadderScore]:
    """Oldest first. Nobody else's are read."""
    scorer = Scorer(ladder)
    own = [each for each in scorer.results(played_by(entrant)) if entrant in scorer.entrants(each)]
    return scorer.scores(entrant, own, shown_players(ladder.club, own))


def _token(ladder: Ladder, players: dict[int, ShownPlayer]) -> str:
    """It outlasts a change of place. It gives away no id, and changes when a name is hidden."""
    who = ladder.pk, sorted((pk, player.id) for pk, player in players.items())
    return salted_hmac("ladder row", repr(who), algorithm="sha256").hexdigest()[:12]
