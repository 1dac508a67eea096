"""Traveller tables in which the first pair gets a chosen number of matchpoints."""

from scoring.bridge.engine import score_session
from scoring.formats.reading import Choices, read_session

ADA_AND_BEN = "Ada Birch & Ben Cole"


def table(beaten, results, first=ADA_AND_BEN, shift=0):
    """On each board the first pair beats that many of the other North-Souths. `shift` renumbers."""
    lines = ["board,ns,ew,score,ns names,ew names"]
    for board, wins in enumerate(beaten, 1):
        others = [rank for rank in range(results) if rank != wins]
        for at, rank in enumerate([wins, *others]):
            ns, ew = (at + shift) % results + 1, at + 21
            letter = "ABCDEFGH"[at]
            names = f"Nan {letter}ay & Sid {letter}ee" if at else first
            lines.append(
                f"{board},{ns},{ew},{110 + 30 * rank},{names},Eve {letter}oe & Walt {letter}ow"
            )
    return "\n".join(lines)


def long_session(first=ADA_AND_BEN):
    """180 out of 288: 24 boards, with 7 results each."""
    return table([4] * 18 + [3] * 6, 7, first)


def short_session(first="Ben Cole & Ada Birch"):
    """72 out of 160: 20 boards, with 5 results each, under other numbers."""
    return table([2] * 16 + [1] * 4, 5, first, shift=2)


def scored(text, **choices):
    return score_session(read_session(text.encode(), "table.csv", Choices(**choices)).facts)
