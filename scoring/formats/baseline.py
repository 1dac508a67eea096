"""What a session's files have said so far, kept so that the next copy can be compared with it.

It is stored without names, titles or reasons, and so can outlive the erasing of a player.
"""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

from scoring.bridge.facts import (
    BoardFacts,
    Line,
    PairFacts,
    PairKey,
    PairLine,
    PairPenalty,
    SessionFacts,
)
from scoring.bridge.movements.movement import Movement
from scoring.bridge.rules import Rules
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat, Side, Vulnerability
from scoring.bridge.table_result import table_result


@dataclass(frozen=True)
class Baseline:
    facts: SessionFacts
    movements: Mapping[str, Movement] = field(default_factory=dict)
    rules_were_chosen: bool = False  # by whoever gave the file, so a later file cannot undo that

    def packed(self) -> bytes:
        facts = self.facts
        index = {pair.key: place for place, pair in enumerate(facts.pairs)}
        stored = {
            "rules": facts.rules.as_dict(),
            "rules_were_chosen": self.rules_were_chosen,
            "movements": {letter: each.to_text() for letter, each in self.movements.items()},
            "boards": [[each.number, each.dealer, each.vulnerability] for each in facts.boards],
            "pairs": [_stored_pair(pair) for pair in facts.pairs],
            "lines": [_stored_line(line, index) for line in facts.lines],
        }
        pieces = json.JSONEncoder(separators=(",", ":")).iterencode(stored)  # `dumps` hogs the GIL
        return zlib.compress("".join(pieces).encode())

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        stored = json.loads(zlib.decompress(packed))
        pairs = tuple(_pair(*each) for each in stored["pairs"])
        facts = SessionFacts(
            pairs=pairs,
            boards=tuple(
                BoardFacts(number, Seat(dealer), Vulnerability(vulnerable))
                for number, dealer, vulnerable in stored["boards"]
            ),
            lines=tuple(
                Line(
                    board,
                    pairs[ns].key,
                    pairs[ew].key,
                    table_result(*result),
                    Ruling.parse(ruling) if ruling else None,
                    foul_group=foul_group,
                )
                for board, ns, ew, ruling, foul_group, *result in stored["lines"]
            ),
            rules=Rules.from_dict(stored["rules"]),
        )
        movements = {key: Movement.from_text(text) for key, text in stored["movements"].items()}
        return cls(facts, movements, stored["rules_were_chosen"])


def _stored_pair(pair: PairFacts) -> list[Any]:
    fines = [[str(fine.percent_of_top), str(fine.imps)] for fine in pair.penalties]
    return [*pair.key, pair.direction, pair.ranked, fines]


def _pair(
    section: str, line: str, number: int, side: str | None, ranked: bool, fines: list[list[str]]
) -> PairFacts:
    return PairFacts(
        PairKey(section, PairLine(line), number),
        direction=Side(side) if side else None,
        ranked=ranked,
        penalties=tuple(PairPenalty(Fraction(percent), Fraction(imps)) for percent, imps in fines),
    )


def _stored_line(line: Line, index: Mapping[PairKey, int]) -> list[Any]:
    result = line.result
    where = [line.board, index[line.ns], index[line.ew]]
    play = [str(result.contract or ""), result.declarer, result.tricks, result.lead]
    return [*where, str(line.ruling or ""), line.foul_group, result.status, result.score, *play]
