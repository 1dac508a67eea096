"""The names of a session's pairs, and the pairs themselves."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django import forms

from scoring.actions.pairs import PLAYER_SEATS, Named
from scoring.actions.players import ERASED, Roll
from scoring.bridge.facts import MAX_NUMBER, PairLine, Person
from scoring.bridge.refusal import Refusal
from scoring.forms.base import Form, radio, whole_number
from scoring.forms.name_box import NameReader, Offer, Unlisted
from scoring.models import ClubSession, Pair, Player
from scoring.models.club import NAME_LENGTH, NUMBER_LENGTH
from scoring.queries.likeness import Numbers, name_key
from scoring.queries.names.last_time import Sitting
from scoring.queries.names.search import PlayerSearch
from scoring.queries.names.seating import Table, tables_of

_Seat = TypeVar("_Seat")
_BOX_LENGTH = NAME_LENGTH + NUMBER_LENGTH + len(" (no. )")


def distinct_names(players: Iterable[Player]) -> dict[str, Player]:
    """Each player under a name to pick them by. Namesakes are told apart by a number."""
    players = sorted(players, key=lambda player: name_key(player.name))
    counts = Counter(name_key(player.name) for player in players)
    return {
        player.name + f" #{player.pk}" * (counts[name_key(player.name)] > 1): player
        for player in players
    }


class Box(NamedTuple):
    field: forms.BoundField
    offer: Offer | None  # to add the name as a new player
    note: str  # which of two namesakes this is


class ShownPair(NamedTuple):
    pair: Pair
    label: str
    side: str
    boxes: list[Box]


class _Held(NamedTuple):
    name: str  # of its field
    player_id: int | None
    where: str  # to follow “is already”


class PlayerBoxes(Form, Generic[_Seat]):
    """Only the boxes that were changed are saved, so two people can enter names at once.

    The page sends `ask_first`, and then a name makes a new player only beside its own tick.
    A script sends neither, and any whole name that nobody has is a new player.
    """

    fields_stand_alone = True

    def __init__(self, data: Any, session: ClubSession) -> None:
        super().__init__(data)
        roll = Roll(session.club)
        self.search = PlayerSearch(session, roll.register)
        self.known = {label: roll.players[pk] for pk, label in self.search.labels.items()}
        names = distinct_names(roll.players.values()) | self.known
        self._reader = NameReader(roll, self.search, names, asks_first="ask_first" in self.data)
        self.changes: dict[_Seat, Named] = {}
        self._seats: dict[_Seat, _Held] = {}
        self._offers: dict[str, Offer] = {}

    def add_box(self, seat: _Seat, name: str, player: int | None, label: str, where: str) -> None:
        self._seats[seat] = _Held(name, player, where)
        attrs = {"list": "players", "autocomplete": "off", "aria-label": label}
        self.fields[name] = forms.CharField(
            required=False,
            max_length=_BOX_LENGTH,
            initial=self.search.labels.get(player, ERASED) if player else "",
            show_hidden_initial=True,
            widget=forms.TextInput(attrs),
        )

    @property
    def notes(self) -> list[str]:
        """What was typed and is not kept."""
        return self._reader.notes

    @cached_property
    def regulars(self) -> list[str]:
        return [self.search.labels[player.pk] for player in self.search.regulars()]

    def box(self, seat: _Seat) -> Box:
        field = self[self._seats[seat].name]
        player = self.known.get(field.value())
        note = self.search.details(player) if player and self.search.has_namesake(player) else ""
        return Box(field, self._offers.get(field.name), note)

    def who_is_in(self, seat: _Seat) -> int | str | None:
        """With the changes, once it is valid: a player's id, or what stands for a newcomer."""
        who = self.changes.get(seat, self._seats[seat].player_id)
        if isinstance(who, Person):
            return min(Numbers.of(who).known, default=name_key(who.name))
        if isinstance(who, Player):
            return who.pk
        return name_key(who) if isinstance(who, str) else who

    def clean(self) -> None:
        sitting: dict[int | str, str] = {}
        changed = {name for name in self.changed_data if name in self.data}
        changed |= {each.name for each in self._seats.values() if f"new-{each.name}" in self.data}
        # Untouched boxes first, so that a clash is reported at the box just typed in.
        for seat, (name, _, where) in sorted(self._seats.items(), key=lambda s: s[1][0] in changed):
            if name in changed and name not in self.errors:
                self.changes[seat] = None
                with self.showing_refusals(name):
                    named = self.changes[seat] = self._named(name)
                    if (who := self.who_is_in(seat)) in sitting:
                        called = named.name if isinstance(named, Person) else named
                        raise Refusal(f"{called} is already {sitting[who]}.")
            if who := self.who_is_in(seat):
                sitting.setdefault(who, where)

    def _named(self, box: str) -> Named:
        typed = self.cleaned_data[box]
        offer = Offer.ticked(typed, self.data.get(f"new-{box}"), self.data.get(f"number-{box}"))
        if offer:
            self._offers[box] = offer
        try:
            return self._reader.read(typed, offer)
        except Unlisted as unlisted:
            self._offers[box] = unlisted.offer
            raise


class NamesForm(PlayerBoxes[tuple[int, str]]):
    def __init__(self, data: Any, session: ClubSession) -> None:
        super().__init__(data, session)
        self._tables = tables_of(session)
        self.pairs = [pair for table in self._tables for pair, _ in table.pairs]
        self.with_sections = len({pair.section_id for pair in self.pairs}) > 1
        for pair in self.pairs:
            label = self.label_of(pair)
            for seat in PLAYER_SEATS:
                self.add_box(
                    (pair.pk, seat),
                    f"{seat}_{pair.pk}",
                    getattr(pair, f"{seat}_id"),
                    f"Pair {label}, {seat.replace('_', ' ')}",
                    f"in pair {label}",
                )

    def label_of(self, pair: Pair) -> str:
        return pair.key.label(self.with_sections)

    def rows(self) -> list[tuple[Pair, str, list[forms.BoundField]]]:
        return [
            (pair, self.label_of(pair), [self[f"{s}_{pair.pk}"] for s in PLAYER_SEATS])
            for pair in self.pairs
        ]

    def tables(self) -> list[tuple[Table, list[ShownPair]]]:
        boxes = {p.pk: [self.box((p.pk, seat)) for seat in PLAYER_SEATS] for p in self.pairs}
        return [
            (table, [ShownPair(p, self.label_of(p), side, boxes[p.pk]) for p, side in table.pairs])
            for table in self._tables
        ]

    def sitting(self) -> Sitting:
        return {p.pk: [self.who_is_in((p.pk, seat)) for seat in PLAYER_SEATS] for p in self.pairs}


class SearchForm(forms.Form):
    """What the page asks as a name is typed. It says who is seated, as that is not saved yet."""

    q = forms.CharField(required=False, max_length=_BOX_LENGTH)
    partner = forms.IntegerField(required=False)
    seated = forms.RegexField(r"^[0-9]{1,18}(\.[0-9]{1,18}){0,1999}$", required=False)

    def clean_seated(self) -> set[int]:
        return {int(each) for each in self.cleaned_data["seated"].split(".") if each}


class PairForm(Form):
    section = forms.ChoiceField()
    number = whole_number("Pair number", 1, MAX_NUMBER)
    direction = radio("Direction", [("NS", "North-South"), ("EW", "East-West")])

    def __init__(self, data: Any, session: ClubSession, pair: Pair | None = None) -> None:
        self.sections = {section.letter: section for section in session.sections.all()}
        self.pair = pair or Pair(session=session, section=next(iter(self.sections.values())))
        side = self.pair.direction if self.pair.line == PairLine.ALL else self.pair.line
        super().__init__(data, initial={"number": self.pair.number, "direction": side or "NS"})
        if pair or len(self.sections) == 1:
            del self.fields["section"]
        else:
            self.fields["section"] = forms.ChoiceField(choices=[(s, s) for s in self.sections])
        if session.rules.winners == 1 and not any(s.numbered_apart for s in self.sections.values()):
            del self.fields["direction"]

    def changed_pair(self) -> Pair:
        pair, answers = self.pair, self.cleaned_data
        pair.section = self.sections.get(answers.get("section", ""), pair.section)
        pair.number = answers["number"]
        pair.direction = answers.get("direction", pair.direction)
        pair.line = pair.direction if pair.section.numbered_apart else PairLine.ALL
        return pair
