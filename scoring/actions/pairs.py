"""Naming, adding, renumbering and removing pairs."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache

from scoring.actions.due_lines import lines_following
from scoring.actions.handicaps import handicaps_following_names
from scoring.actions.live.late_pair import has_reshaped_the_movement, withdraw_late_pair
from scoring.actions.players import Roll
from scoring.bridge.facts import PairKey, Person
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, Pair, Player, User, editing

PLAYER_SEATS = ("first_player", "second_player")

Named = Player | Person | str | None


def name_pairs(
    session: ClubSession, user: User | None, names: Mapping[tuple[int, str], Named]
) -> None:
    """`names` is by pair id and one of `PLAYER_SEATS`. A name in text makes a new player
    if nobody has it, and a `Person` makes one whoever has it."""
    with (
        editing(session, user, "Entered names", "pair.name") as edit,
        handicaps_following_names(edit.session),
    ):
        roll = cache(lambda: Roll(session.club))  # read only if somebody must be found or made
        pairs = session.pairs.in_bulk({pair_id for pair_id, _ in names})
        for (pair_id, seat), player in names.items():
            if pair_id not in pairs:
                raise Refusal("One of these pairs has just been removed by someone else.")
            if isinstance(player, str):
                # Someone else may have added the name since the form was checked.
                player = next(iter(roll().named(player)), None) or roll().add(player)
            elif isinstance(player, Person):
                player = roll().add(player.name, player.national_number, player.club_number)
            setattr(pairs[pair_id], seat, player)
        for pair_id in {pair_id for pair_id, _ in names}:
            pairs[pair_id].save()


def add_first_pairs(session: ClubSession, user: User | None, pairs: Iterable[Pair]) -> None:
    """With their names, in a session that has no pairs."""
    with (
        editing(session, user, "Entered names", "pair.name") as edit,
        handicaps_following_names(edit.session),
    ):
        if session.pairs.exists():
            raise Refusal("Someone else has just added pairs, so nobody was copied.")
        for pair in pairs:
            pair.save()


def save_pair(pair: Pair, user: User | None) -> None:
    """Adds a pair, or changes its number or its list. Its names and scores go with it."""
    verb = "Changed" if pair.pk else "Added"
    with editing(pair.session, user, f"{verb} pair {pair.label}", "pair.save"):
        twins = pair.section.pairs.filter(line=pair.line, number=pair.number).exclude(pk=pair.pk)
        if twins.exists():
            raise Refusal(f"There is a pair {pair.label} already.")
        if pair.pk:
            _renumber_in_movement(Pair.objects.get(pk=pair.pk), pair.key)
        pair.save(update_fields=["line", "number", "direction"] if pair.pk else None)


def _renumber_in_movement(stored: Pair, new_key: PairKey) -> None:
    if movement := stored.section.movement:
        old, new = stored.key._replace(section=""), new_key._replace(section="")
        renumbered = movement.renumbered(lambda key: {old: new, new: old}.get(key, key))
        stored.section.stored_movement = renumbered.to_text()
        stored.section.save()


def remove_pair(pair: Pair, user: User | None) -> None:
    """Its traveller lines go too, so its opponents sat those boards out. If it came as a rover or
    by an appendix that nobody has played yet, the movement goes back to how it was."""
    with editing(pair.session, user, f"Removed pair {pair.label}", "pair.remove"):
        if has_reshaped_the_movement(pair):
            with suppress(Refusal):
                withdraw_late_pair(pair)
                return
        with lines_following(pair.section):
            pair.delete()
