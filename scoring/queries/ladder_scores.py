"""What each session is worth on a ladder, and the working behind it."""

import datetime
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, Q

from scoring.bridge.figures import fixed, short
from scoring.bridge.ladder import counting_of, over_the_limit, points_for
from scoring.models import Ladder, Standing
from scoring.queries.ladder_sessions import counted_sessions
from scoring.queries.past_results import PairResult, ShownPlayer, pair_results

Entrant = frozenset[int]


class LadderScore(NamedTuple):
    day: str
    url: str
    figure: str
    working: str  # “55.00 − 3.10”, where a handicap was added
    counts: bool
    date: datetime.date = datetime.date.min
    percent: Fraction = Fraction(0)  # or points
    place: int | None = None  # where that earned the points
    tied: bool = False
    partner: str = ""  # where the ladder has rules for partners
    is_over_limit: bool = False


class Scorer:
    """For one reading of one ladder."""

    def __init__(self, ladder: Ladder) -> None:
        self.ladder, self._scale = ladder, ladder.scale

    def results(self, *only: Q) -> list[PairResult]:
        ladder, counting = self.ladder, Q(*only, place__isnull=False)
        if ladder.counts_matches:
            counting &= Q(match_share__isnull=False)
        elif not ladder.counts_places:
            counting &= Q(percent__isnull=False)
        return pair_results(ladder.club, counted_sessions(ladder), counting)

    def entrants(self, result: PairResult) -> list[Entrant]:
        if self.ladder.by == Ladder.By.PLAYER:
            return [frozenset([pk]) for pk in result.player_ids]
        return [each for each in dict.fromkeys(result.partnerships) if len(each) == 2]

    def value(self, result: PairResult) -> Fraction:
        ladder = self.ladder
        if ladder.counts_places:
            return points_for(result.place or 0, self._sharing(result), self._scale)
        percent = (result.match_share if ladder.counts_matches else result.percent) or Fraction(0)
        return percent + result.handicap if ladder.with_handicap and result.handicap else percent

    def partners(self, entrant: Entrant, own: list[PairResult]) -> list[int | None]:
        if not self.ladder.minds_partners:
            return []
        return [result.partner_of(min(entrant)) for result in own]

    def scores(
        self, entrant: Entrant, own: list[PairResult], players: dict[int, ShownPlayer]
    ) -> list[LadderScore]:
        values, partners = [self.value(result) for result in own], self.partners(entrant, own)
        over = over_the_limit(values, partners, self.ladder.most_with_partner)
        counting, scores = counting_of(values, self.ladder.best, over), []
        for at, (result, value) in enumerate(zip(own, values, strict=True)):
            night, partner = result.night, partners[at] if partners else None
            by_place = self.ladder.counts_places
            scores.append(
                LadderScore(
                    night.day,
                    result.url,
                    short(value) if by_place else night.rules.show_percent(value),
                    self._working(result, value),
                    at in counting,
                    night.date,
                    value,
                    result.place if by_place else None,
                    result.tied,
                    players[partner].name if partner else "",
                    at in over,
                )
            )
        return scores

    def _working(self, result: PairResult, value: Fraction) -> str:
        if self.ladder.counts_places:
            if not (result.tied and result.place and value):
                return ""
            sharing = self._sharing(result)
            filled = self._scale[result.place - 1 :][:sharing]
            return f"({' + '.join(map(short, filled))}) ÷ {sharing}"
        if not (self.ladder.with_handicap and result.handicap):
            return ""
        scratch = result.night.rules.show_percent(value - result.handicap)
        return f"{scratch} {'+' if result.handicap > 0 else '−'} {fixed(abs(result.handicap))}"

    def _sharing(self, result: PairResult) -> int:
        where = result.night.id, result.list_name, result.place
        return self._ties.get(where, 1) if result.tied else 1

    @cached_property
    def _ties(self) -> dict[tuple[int, str, int | None], int]:
        """From the standings, since those who share a place may have no names."""
        tied = Standing.objects.filter(session__in=counted_sessions(self.ladder), tied=True)
        groups = tied.values_list("session", "list_name", "place").annotate(Count("pk"))
        return {(session, name, place): count for session, name, place, count in groups}
