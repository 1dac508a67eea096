"""The names of a session's pairs, and the pairs themselves."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms

from scoring.actions.pairs import PLAYER_SEATS
from scoring.actions.players import ERASED, Roll
from scoring.bridge.facts import MAX_NUMBER, PairLine
from scoring.bridge.refusal import Refusal
from scoring.formats.member_numbers import number_key
from scoring.formats.names import is_withheld, read_name, read_names
from scoring.forms.base import Form, radio, whole_number
from scoring.models import ClubSession, Pair, Player
from scoring.models.club import NAME_LENGTH
from scoring.queries.likeness import Numbers, name_key, tidy_name


def distinct_names(players: Iterable[Player]) -> dict[str, Player]:
    """Each player under a name to pick them by. Namesakes are told apart by a number."""
    players = sorted(players, key=lambda player: name_key(player.name))
    counts = Counter(name_key(player.name) for player in players)
    return {
        player.name + f" #{player.pk}" * (counts[name_key(player.name)] > 1): player
        for player in players
    }


class NamesForm(Form):
    """Only the boxes that were changed are saved, so two people can enter names at once."""

    fields_stand_alone = True

    def __init__(self, data: Any, session: ClubSession) -> None:
        super().__init__(data)
        self._roll = Roll(session.club)
        self.known = distinct_names(self._roll.players.values())
        self._by_key = {name_key(name): player for name, player in self.known.items()}
        shown = {None: ""} | {player.pk: name for name, player in self.known.items()}
        self.pairs = sorted(session.pairs.select_related("section"), key=lambda p: p.key.order)
        self.with_sections = len({pair.section_id for pair in self.pairs}) > 1
        for pair in self.pairs:
            for seat in PLAYER_SEATS:
                label = f"Pair {pair.key.label(self.with_sections)}, {seat.replace('_', ' ')}"
                attrs = {"list": "players", "autocomplete": "off", "aria-label": label}
                self.fields[f"{seat}_{pair.pk}"] = forms.CharField(
                    required=False,
                    max_length=NAME_LENGTH,
                    initial=shown.get(getattr(pair, f"{seat}_id"), ERASED),
                    show_hidden_initial=True,
                    widget=forms.TextInput(attrs),
                )
        self.changes: dict[tuple[int, str], Player | str | None] = {}

    def rows(self) -> list[tuple[Pair, str, list[forms.BoundField]]]:
        return [
            (
                pair,
                pair.key.label(self.with_sections),
                [self[f"{s}_{pair.pk}"] for s in PLAYER_SEATS],
            )
            for pair in self.pairs
        ]

    def clean(self) -> None:
        sitting: dict[int | str, str] = {}
        boxes = [(pair, seat, f"{seat}_{pair.pk}") for pair in self.pairs for seat in PLAYER_SEATS]
        changed = {name for name in self.changed_data if name in self.data}
        # Untouched boxes first, so that a clash is reported at the box just typed in.
        for pair, seat, name in sorted(boxes, key=lambda box: box[2] in changed):
            who = getattr(pair, f"{seat}_id")
            if name in changed and name not in self.errors:
                who = None
                with self.showing_refusals(name):
                    player = self.changes[pair.pk, seat] = self._player(self.cleaned_data[name])
                    who = name_key(player) if isinstance(player, str) else player and player.pk
                    if who in sitting:
                        raise Refusal(f"{player} is already in pair {sitting[who]}.")
            if who:
                sitting.setdefault(who, pair.key.label(self.with_sections))

    def _player(self, text: str) -> Player | str | None:
        typed = tidy_name(text)
        if player := self._by_key.get(name_key(typed)):
            return player
        if len(merged_into := self._roll.named(typed)) == 1:
            return merged_into[0]
        if name_key(typed) == name_key(ERASED):
            raise Refusal("An erased player cannot be seated again.")
        if is_withheld(typed):
            raise Refusal("Give the real name. A hidden one is not shown in public.")
        if self._roll.named(re.sub(r" #\d+$", "", typed)):
            raise Refusal(f"Pick {typed} from the list, as there is more than one.")
        if typed and not any(map(str.isalpha, typed)):
            return self._numbered(typed)
        if meant := [name for name in self.known if name_key(typed) in name_key(name).split()]:
            raise Refusal(f"Is this {' or '.join(meant[:3])}? Give the whole name.")
        # In a box for one person, a hyphen joins a surname.
        if "&" in typed or len(read_names(typed.replace("-", " "))) > 1:
            raise Refusal("Give one player in each box.")
        return read_name(typed) or None

    def _numbered(self, typed: str) -> Player:
        register, number = self._roll.register, number_key(typed)
        holders = {m.player for kind in Numbers._fields for m in register.holding(kind, number)}
        if len(holders) == 1:
            return holders.pop()
        names = " and ".join(sorted(player.name for player in holders))
        who = f"{names} have" if holders else "No player has"
        raise Refusal(f"{who} the number {typed}. Type a name.")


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
