"""The one way out for a set of deals."""

from collections.abc import Callable
from dataclasses import dataclass

from scoring.bridge.facts import BoardFacts
from scoring.bridge.movements.movement import numbered
from scoring.bridge.refusal import Refusal
from scoring.formats.contents import Written
from scoring.formats.dealing import dlm, lin, records
from scoring.formats.dealing.sets import Marked
from scoring.formats.pbn.writer import write_deals


@dataclass(frozen=True)
class DealFile:
    purpose: str
    write: Callable[[Marked], bytes]
    has_markings: bool = False


DEAL_FILES = {
    "pbn": DealFile("Most dealing machines and bridge programs", write_deals, has_markings=True),
    "dup": DealFile("Duplimate", records.write_dup),
    "dlm": DealFile("Duplimate for Windows", dlm.write),
    "bri": DealFile("Older dealing machines, as card numbers", records.write_bri),
    "dge": DealFile("Older dealing machines, as suits and ranks", records.write_dge),
    "lin": DealFile("Bridge Base Online", lin.write, has_markings=True),
}


def write_deal_file(marked: Marked, ending: str) -> Written:
    if not marked:
        raise Refusal("There are no deals.")
    kind = DEAL_FILES[ending]
    unusual = [board.number for board, _ in marked if board != BoardFacts.standard(board.number)]
    if kind.has_markings or not unusual:
        return Written(kind.write(marked))
    note = f"It cannot hold the unusual dealer or vulnerability of {numbered('board', unusual)}."
    return Written(kind.write(marked), (note,))
