"""The honours board: each competition's winners, year by year."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.core.cache import cache

from scoring.bridge.figures import show_years
from scoring.formats.winners import read_winners
from scoring.models import Club, FormerName, Ladder, PastWinners, Player
from scoring.models.club import WITHHELD
from scoring.queries.combined.events import public_events
from scoring.queries.combined.table import Row, event_table
from scoring.queries.ladder_places import PlayersPlace, ladder_places, winners_of
from scoring.queries.ladder_sessions import finished_ladders
from scoring.queries.likeness import name_key
from scoring.queries.mentions import Mentions, spellings_of
from scoring.queries.my_result import public_players
from scoring.queries.past_results import ShownPlayer

_YEAR = re.compile(r"[ ,(]*\b(19|20)\d\d([-–/]\d\d(\d\d)?)?\b\)?")


class Win(NamedTuple):
    first_year: int
    last_year: int
    winners: list[list[ShownPlayer]]  # several where it was shared
    url: str = ""  # none for one that was typed

    @property
    def years(self) -> str:
        return show_years(self.first_year, self.last_year)


@dataclass
class Competition:
    name: str
    wins: list[Win] = field(default_factory=list)  # the latest first
    typed: PastWinners | None = None
    ladders: list[Ladder] = field(default_factory=list)  # finished, the latest first
    running: Ladder | None = None
    events: list[Any] = field(default_factory=list)  # of several sessions, with their dates


def has_honours(club: Club) -> bool:
    """Kept, so that a club with none pays nothing for its page."""
    return club.has_combined or bool(
        cache.get_or_set(
            f"has-honours:{club.pk}:{club.revision}",
            lambda: club.past_winners.exists() or club.ladders.exclude(honours_name="").exists(),
        )
    )


def honours_board(club: Club) -> list[Competition]:
    competitions = _competitions(club, _Names(club, with_links=True))
    for each in competitions:
        each.wins = _latest_first([*_ladder_wins(each), *_event_wins(each), *each.wins])
    return sorted(competitions, key=lambda each: each.name.casefold())


def holders(club: Club, most: int) -> list[tuple[str, Win]]:
    """The latest winners of the competitions last won. No earlier year is worked out."""
    found = []
    for each in _competitions(club, _Names(club)) if has_honours(club) else ():
        latest = next(_ladder_wins(each), None), next(_event_wins(each), None)
        if wins := _latest_first([*filter(None, latest), *each.wins]):
            found.append((each.name, wins[0]))
    return sorted(found, key=lambda each: (-each[1].last_year, each[0].casefold()))[:most]


def places_of(player: Player, first: datetime.date, last: datetime.date) -> list[PlayersPlace]:
    """In the competitions between those dates, and then their typed wins of any year."""
    club, places = player.club, ladder_places(player, first, last)
    events: Any = public_events(club)
    for event in events.filter(first_date__lte=last, last_date__gte=first):
        table = event_table(event)
        if (row := table.row_of(player.pk)) and row.place:
            others = [each.name for each in row.players if each.id != player.pk]
            years = show_years(event.first_date.year, event.last_date.year)
            partner = others[0] if len(others) == 1 else ""
            how = row.place, row.place_words, row.score, partner, table.is_complete
            places.append(PlayersPlace(event.name, row.url, years, *how))
    names, board = _Names(club, with_links=True), f"{club.get_absolute_url()}honours/"
    typed = [
        PlayersPlace(each.honours_name, board, win.years)
        for each in club.past_winners.all()
        for win in _typed_wins(each, names)
        if any(who.id == player.pk for who in win.winners[0])
    ]
    return places + sorted(typed, key=lambda place: place.years, reverse=True)


def _competitions(club: Club, names: "_Names") -> list[Competition]:
    found: dict[str, Competition] = {}

    def named(name: str) -> Competition:
        return found.setdefault(name_key(name), Competition(name))

    ladders = club.ladders.exclude(honours_name="")
    finished = set(finished_ladders(club, ladders))
    for ladder in ladders:
        competition = named(ladder.honours_name)
        if ladder in finished:
            competition.ladders.append(ladder)
        else:
            competition.running = ladder
    for event in public_events(club):
        named(_YEAR.sub("", event.name).strip() or event.name).events.append(event)
    for typed in club.past_winners.all():
        competition = named(typed.honours_name)
        competition.typed = typed
        competition.wins += _typed_wins(typed, names)
    return list(found.values())


def _latest_first(wins: list[Win]) -> list[Win]:
    return sorted(wins, key=lambda win: (-win.last_year, -win.first_year))


def _ladder_wins(competition: Competition) -> Iterator[Win]:
    for ladder in competition.ladders:
        if winners := [placing.players for placing in winners_of(ladder)]:
            years = ladder.first_date.year, ladder.last_date.year
            yield Win(*years, winners, ladder.get_absolute_url())


def _event_wins(competition: Competition) -> Iterator[Win]:
    for event in competition.events:
        if winners := [_players_in(row, event.club) for row in event_table(event).winners]:
            years = event.first_date.year, event.last_date.year
            yield Win(*years, winners, event.get_absolute_url())


def _players_in(row: Row, club: Club) -> list[ShownPlayer]:
    return [_shown(club, each.name, each.id) for each in row.players] or [_shown(club, row.names)]


def _shown(club: Club, name: str, pk: int | None = None) -> ShownPlayer:
    return ShownPlayer(name, pk, f"{club.get_absolute_url()}players/{pk}/" if pk else "")


def _typed_wins(typed: PastWinners, names: "_Names") -> list[Win]:
    return [
        Win(win.first_year, win.last_year, [[names.shown(name) for name in win.names]])
        for win in read_winners(typed.lines)
    ]


class _Names:
    """Typed names as the public may see them. A former spelling finds its player too."""

    def __init__(self, club: Club, with_links: bool = False) -> None:
        self._club, self._with_links = club, with_links

    @cached_property
    def _hidden(self) -> Mentions:
        return Mentions(spellings_of(self._club.players.filter(hidden=True, erased=False)))

    @cached_property
    def _players(self) -> dict[str, set[int]]:
        public = dict(public_players(self._club).values_list("pk", "name"))
        former = FormerName.objects.filter(player__club=self._club)
        sure = former.exclude(source=FormerName.Source.ASSUMED).values_list("player", "name")
        found = defaultdict(set)
        for pk, name in (*public.items(), *sure):
            if pk in public:
                found[name_key(name)].add(pk)
        return found

    def shown(self, name: str) -> ShownPlayer:
        if self._hidden.is_named_by(name):
            return _shown(self._club, WITHHELD)
        ids = self._players.get(name_key(name), ()) if self._with_links else ()
        return _shown(self._club, name, min(ids) if len(ids) == 1 else None)
