"""The answers on the layout form that describe a section as it stands."""

from collections import Counter
from contextlib import suppress
from typing import Any

from scoring.bridge.movements.catalogue import KINDS, Spec, build
from scoring.bridge.movements.late_pairs import without_late_pairs
from scoring.bridge.movements.movement import Movement
from scoring.bridge.refusal import Refusal
from scoring.forms.layout import BEST_BALANCE, FIRST_TIME, MOST_SWITCHED_ROUNDS, NO_MOVEMENT
from scoring.models import Section

_KIND_NAMED = {name: kind for kind, name in KINDS.items()} | {"Three-quarter Howell": "howell"}


def answers_describing(section: Section) -> dict[str, Any]:
    """Read from its movement, which a repair or an undo may have changed since it was chosen."""
    session, movement = section.session, section.movement
    answers: dict[str, Any] = FIRST_TIME | {
        "numbering": "apart" if section.numbered_apart else "shared",
        "boards": session.boards.count() or FIRST_TIME["boards"],
    }
    if movement is None:
        return answers | {"movement": NO_MOVEMENT}
    movement = without_late_pairs(movement)  # a change takes them along
    size = Counter(len(seating.boards) for seating in movement.seatings).most_common(1)[0][0]
    answers |= {"tables": movement.tables, "boards_per_round": size} | _half_table(movement)
    kind = _KIND_NAMED.get(movement.name)
    saved = session.club.movements.filter(name=movement.name).first()
    if saved and (kind is None or saved.movement.seatings == movement.seatings):
        has_its_own_bye = saved.movement.missing == movement.missing
        no_other = {"half_table": "", "half_table_at": None} if has_its_own_bye else {}
        return answers | {"movement": f"saved-{saved.pk}"} | no_other
    if kind:
        answers["movement"] = kind
        with suppress(Refusal):
            answers |= _rounds_and_switch(movement, kind, size)
    return answers


def _half_table(movement: Movement) -> dict[str, Any]:
    for seating in sorted(movement.seatings):
        if movement.missing in (seating.ns, seating.ew):
            side = "NS" if seating.ns == movement.missing else "EW"
            return {"half_table": side, "half_table_at": seating.table}
    return {"half_table": ""}


def _rounds_and_switch(movement: Movement, kind: str, size: int) -> dict[str, Any]:
    plain = build(Spec(kind, movement.tables, movement.rounds, size))
    if not movement.numbered_apart:
        plain = plain.numbered_on()
    reversed_seats = {(s.round, s.table, s.ew, s.ns) for s in plain.seatings}
    switched = len({s.round for s in movement.seatings if s[:4] in reversed_seats})
    is_full = build(Spec(kind, movement.tables, None, 1)).rounds == movement.rounds
    return {
        "rounds": None if is_full else movement.rounds,
        "arrow_switch": BEST_BALANCE if switched > MOST_SWITCHED_ROUNDS else str(switched or ""),
    }
