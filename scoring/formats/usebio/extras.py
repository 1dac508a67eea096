"""What USEBIO has no element for. It travels as JSON in comments, which other programs ignore."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from typing import Any

from scoring.bridge.cards import parse_card
from scoring.bridge.contracts import Contract
from scoring.bridge.facts import MAX_NUMBER, BoardFacts, Line, PairFacts, PairPenalty, SessionFacts
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat, Vulnerability
from scoring.bridge.table_result import Status, TableResult
from scoring.formats.usebio.document import Node

MARK = "clubscore "

Extras = dict[str, Any]


def as_comment(extras: Extras) -> str:
    """Escapes whatever would end a comment, or mislead a program that only looks for tags."""
    text = json.dumps(extras)
    return MARK + re.sub(r"[<>&]|-(?=-)", lambda found: f"\\u{ord(found[0]):04x}", text)


@contextmanager
def of(node: Node) -> Iterator[Extras]:
    """The extras directly inside an element. Any of the wrong shape are refused."""
    try:
        yield {**json.loads(node.comment or "{}")}
    except Refusal:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise Refusal(f"The clubscore comment in this {node.tag} is damaged.") from error


def whole(value: object, lowest: int = 0, highest: int = MAX_NUMBER) -> int:
    if type(value) is not int or not lowest <= value <= highest:
        raise ValueError(value)
    return value


def _share(text: str) -> Fraction:
    if not re.fullmatch(r"-?[0-9]{1,12}(/[1-9][0-9]{0,11})?", text):
        raise ValueError(text)
    return Fraction(text)


def words(text: str) -> str:
    return text.encode().decode().replace("\0", "")  # JSON can spell what no database stores


def for_board(board: BoardFacts) -> list[object]:
    return [board.number, board.dealer, board.vulnerability, *filter(None, [board.foul_reason])]


def for_boards(facts: SessionFacts) -> list[list[object]]:
    """Those that a reader could not tell from the travellers."""
    return [
        for_board(board)
        for board in facts.boards
        if board != BoardFacts.standard(board.number)
        or board.foul_reason
        or board.number not in facts.counted_by_board
    ]


def board_from(extras: list[Any]) -> BoardFacts:
    number, dealer, vulnerability, reason = [*extras, ""][:4]
    return BoardFacts(whole(number, 1), Seat(dealer), Vulnerability(vulnerability), words(reason))


def for_pair(pair: PairFacts) -> Extras:
    penalties = [[str(fine.percent_of_top), str(fine.imps), fine.reason] for fine in pair.penalties]
    return _given({"unranked": not pair.ranked, "penalties": penalties})


def onto_pair(pair: PairFacts, extras: Extras) -> PairFacts:
    penalties = tuple(
        PairPenalty(_share(percent), _share(imps), words(reason))
        for percent, imps, reason in extras.get("penalties", ())
    )
    return replace(pair, ranked=not extras.get("unranked"), penalties=penalties)


def for_line(line: Line, *, in_full: bool = False) -> Extras:
    """`in_full` is for a line that has no element."""
    extras: Extras = {"foul": line.foul_group, "reason": line.ruling_reason}
    if in_full or line.ruling or not line.counts:
        result = line.result
        contract = result.contract and str(result.contract)
        play = [contract, result.declarer, result.tricks, result.lead]
        extras["at_table"] = [result.status, result.score, *play]
        extras["ruling"] = line.ruling and str(line.ruling)
    return _given(extras)


def onto_line(line: Line, extras: Extras) -> Line:
    line = line._replace(
        foul_group=whole(extras.get("foul", 0)), ruling_reason=words(extras.get("reason", ""))
    )
    if "at_table" not in extras:
        return line
    status, score, contract, declarer, tricks, lead = extras["at_table"]
    scored = Status(status) in (Status.PLAYED, Status.PASSED_OUT)
    result = TableResult(
        Status(status),
        whole(score, -MAX_NUMBER) if scored else None,
        Contract.parse(contract) if contract else None,
        Seat(declarer) if declarer else None,
        None if tricks is None else whole(tricks, 0, 13),
        parse_card(lead) if lead else "",
    )
    ruling = Ruling.parse(extras["ruling"]) if "ruling" in extras else None
    return line._replace(result=result, ruling=ruling)


def onto_written_line(line: Line, extras: Extras, score: str, warn: Callable[[str], None]) -> Line:
    if extras.get("score", score) == score:
        return onto_line(line, extras)
    warn("the score was changed after the file was written, so its ruling is dropped.")
    return onto_line(line, {"foul": extras.get("foul", 0)})


def _given(extras: Extras) -> Extras:
    return {name: value for name, value in extras.items() if value}
