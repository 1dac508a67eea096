"""ReceivedData: what was typed at the tables."""

import re
from collections.abc import Callable, Sequence
from hashlib import sha256

from scoring.bridge.cards import parse_card
from scoring.bridge.contracts import Contract
from scoring.bridge.facts import Line, PairKey, PairLine
from scoring.bridge.points import ns_score
from scoring.bridge.refusal import Refusal, naming
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat, Side, vulnerability_of
from scoring.bridge.table_result import NOT_PLAYED, PASSED_OUT, PENDING, Status, TableResult
from scoring.formats.bws.row import Row

_NOT_PLAYED, _ARBITRAL, _WRONG_DIRECTION = "not played", "arbitral score", "wrong direction"


def standing_entries(rows: Sequence[Row], *, may_meet_again: bool = False) -> list[Row]:
    """Without the erased ones, and with only the latest where a result was entered again.

    Teams `may_meet_again` in a later round, on new boards with the same numbers.
    """
    entries = sorted(
        (row for row in rows if not row.number("Erased") and not _is_sit_out(row)),
        key=lambda row: row.number("ID"),
    )
    for same in (("Table", "Round"), ("PairNS", "PairEW", *["Round"] * may_meet_again)):
        latest = {tuple(map(row.number, ("Section", "Board", *same))): row for row in entries}
        entries = sorted(latest.values(), key=lambda row: row.number("ID"))
    return entries


def mark_of(row: Row) -> str:
    """Where and when a result arrived. With no time, nothing tells its night from another."""
    if not (row.date("DateLog") or row.date("TimeLog")):
        return ""
    columns = ("ID", "Section", "Table", "Round", "Board", "DateLog", "TimeLog")
    return sha256(" ".join(map(row.text, columns)).encode()).hexdigest()


def _is_sit_out(row: Row) -> bool:
    has_result = row.text("Contract") or row.text("Remarks").lower() not in ("", _NOT_PLAYED)
    return not has_result and bool(row.number("PairNS")) != bool(row.number("PairEW"))


def sat_the_wrong_way(row: Row) -> bool:
    return row.text("Remarks").lower() == _WRONG_DIRECTION


def line_of(row: Row, section: str, warnings: list[str]) -> Line:
    """With the pairs where the movement put them, whichever way they really sat."""
    ns, ew = (PairKey(section, PairLine.ALL, row.serial(f"Pair{side}")) for side in Side)
    board, round_, table = map(row.serial, ("Board", "Round", "Table"))
    place = f"Section {section}, table {table}, round {round_}, board {board}"

    def warn(words: str) -> None:
        warnings.append(f"{place}: {words}")

    remark, ruling = row.text("Remarks"), None
    with naming(place):
        result = NOT_PLAYED if remark.lower() == _NOT_PLAYED else _result(row, board, warn)
        if found := re.fullmatch(r"([0-9]{1,3}) ?% ?[-/] ?([0-9]{1,3}) ?%", remark):
            ruling = Ruling.artificial(int(found[1]), int(found[2]))
    if remark.lower() == _ARBITRAL:
        warn("the director is to give a score. Give the ruling at the desk.")
    elif sat_the_wrong_way(row):
        warn(f"pairs {ns.number} and {ew.number} sat the wrong way round, and are scored so.")
    elif remark and not ruling and result is not NOT_PLAYED:
        warn(f"the remark “{remark}” is not understood, and changes nothing.")
    elif result is PENDING and not ruling:
        warn("the entry has no contract, so its line is left blank.")
    return Line(board, ns, ew, result, ruling, round=round_, table=table)


def _result(row: Row, board: int, warn: Callable[[str], None]) -> TableResult:
    if not row.text("Contract"):
        return PENDING
    if row.text("Contract").upper() == "PASS":
        return PASSED_OUT
    contract = Contract.parse(row.text("Contract"))
    tricks = _tricks(contract, row.text("Result"), warn)
    # A Bridgemate can be set to ask only for the declaring side.
    written = row.text("NS/EW").upper()
    only_side = written in ("NS", "EW")
    seat = Seat.parse(written[0] if only_side else written)
    declaring_pair = row.number("Declarer")
    if (
        row.number(f"Pair{seat.side.other}") == declaring_pair != row.number(f"Pair{seat.side}")
    ) and not sat_the_wrong_way(row):
        warn(
            f"the declarer is {written}, but also pair {declaring_pair}, who were due to sit "
            f"{seat.side.other.words}. The seat stands. If the pairs sat the wrong way round, "
            "swap them at the desk."
        )
    score = ns_score(contract, seat, tricks, vulnerability_of(board))
    lead = _lead(row.text("LeadCard"), warn)
    return TableResult(Status.PLAYED, score, contract, None if only_side else seat, tricks, lead)


def _tricks(contract: Contract, outcome: str, warn: Callable[[str], None]) -> int:
    if not outcome:
        warn(f"{contract} has no result, and is taken as made exactly.")
    if (tricks := contract.tricks_from(outcome or "=")) is None:
        raise Refusal(f"“{outcome}” cannot be the result of {contract}.")
    return tricks


def _lead(text: str, warn: Callable[[str], None]) -> str:
    try:
        return text and parse_card(text)
    except Refusal:
        warn(f"the lead “{text}” is not a card, and is left out.")
        return ""
