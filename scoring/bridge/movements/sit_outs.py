"""How often each team or player sits out."""

from collections.abc import Iterator, Mapping

from scoring.bridge.figures import counted
from scoring.bridge.grouped import grouped
from scoring.bridge.movements.movement import numbered

SitOuts = Mapping[int, int]  # rounds, by the number of each team or player


def are_uneven(sit_outs: SitOuts) -> bool:
    """Whether they could be shared out better. One round's difference may be unavoidable."""
    return max(sit_outs.values(), default=0) - min(sit_outs.values(), default=0) > 1


def sit_outs_in_words(sit_outs: SitOuts, entrant: str) -> Iterator[str]:
    by_rounds = grouped(sit_outs, sit_outs.__getitem__)
    if not any(by_rounds):
        yield "Nobody sits out."
    for rounds, numbers in sorted(by_rounds.items()):
        who = f"Every {entrant}" if len(by_rounds) == 1 else numbered(entrant.title(), numbers)
        verb = "sits" if len(by_rounds) == 1 or len(numbers) == 1 else "sit"
        if rounds:
            yield f"{who} {verb} out {counted(rounds, 'round')}."
