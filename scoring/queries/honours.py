"""The honours board: each competition's winners, year by year."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from django.core.cache import cache

from scoring.bridge.figures import show_years
from scoring.formats.winners import read_winners
from scoring.models import Club, FormerName, Ladder, PastWinners, Player
from scoring.models.club import WITHHELD
from scoring.queries.ladder_places import finished_ladders, winners_of
from scoring.queries.likeness import name_key
from scoring.queries.mentions import Mentions, spellings_of
from scoring.queries.my_result import public_players
from scoring.queries.past_results import ShownPlayer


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


def has_honours(club: Club) -> bool:
    """Kept, so that a club with none pays nothing for its page."""
    return bool(
        cache.get_or_set(
            f"has-honours:{club.pk}:{club.revision}",
            lambda: club.past_winners.exists() or club.ladders.exclude(honours_name="").exists(),
        )
    )


def honours_board(club: Club) -> list[Competition]:
    competitions = _competitions(club, _Names(club, with_links=True))
    for each in competitions:
        each.wins = _latest_first([*_ladder_wins(each), *each.wins])
    return sorted(competitions, key=lambda each: each.name.casefold())


def holders(club: Club, most: int) -> list[tuple[str, Win]]:
    """The latest winners of the competitions last won. No earlier year is worked out."""
    found = []
    for each in _competitions(club, _Names(club)) if has_honours(club) else ():
        latest = next(_ladder_wins(each), None)
        if wins := _latest_first([*filter(None, [latest]), *each.wins]):
            found.append((each.name, wins[0]))
    return sorted(found, key=lambda each: (-each[1].last_year, each[0].casefold()))[:most]


def typed_wins_of(player: Player) -> list[tuple[str, Win]]:
    club = player.club
    names = _Names(club, with_links=True)
    found = [
        (typed.honours_name, win)
        for typed in (club.past_winners.all() if has_honours(club) else ())
        for win in _typed_wins(typed, names)
        if any(each.id == player.pk for each in win.winners[0])
    ]
    return sorted(found, key=lambda each: -each[1].last_year)


def _competitions(club: Club, names: "_Names") -> list[Competition]:
    found: dict[str, Competition] = {}

    def named(name: str) -> Competition:
        return found.setdefault(name_key(name), Competition(name))

    finished = set(finished_ladders(club).values_list("pk", flat=True))
    for ladder in club.ladders.exclude(honours_name=""):
        competition = named(ladder.honours_name)
        if ladder.pk in finished:
            competition.ladders.append(ladder)
        else:
            competition.running = ladder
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
            return ShownPlayer(WITHHELD, None, "")
        if self._with_links and len(ids := self._players.get(name_key(name), ())) == 1:
            return ShownPlayer(
                name, min(ids), f"{self._club.get_absolute_url()}players/{min(ids)}/"
            )
        return ShownPlayer(name, None, "")
