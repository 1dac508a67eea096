"""What one TRAVELLER_LINE says happened."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from scoring.bridge.cards import parse_card
from scoring.bridge.contracts import Contract
from scoring.bridge.figures import rounded
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat, Vulnerability
from scoring.bridge.table_result import NOT_PLAYED, PASSED_OUT, PENDING, Status, TableResult
from scoring.formats.numerals import figure as figure
from scoring.formats.numerals import number_up_to
from scoring.formats.score_cells import parse_score, score_if_any
from scoring.formats.usebio.document import Node

NO_TRAVELLERS = "The file has no travellers (TRAVELLER_LINE), so it cannot be scored."

Warn = Callable[[str], None]
T = TypeVar("T")


def printed_matchpoints(node: Node) -> tuple[Fraction, Fraction] | None:
    ns, ew = figure(node["NS_MATCH_POINTS"]), figure(node["EW_MATCH_POINTS"])
    return None if ns is None or ew is None else (Fraction(ns), Fraction(ew))


def read_outcome(
    node: Node, vulnerability: Vulnerability, warn: Warn
) -> tuple[TableResult, Ruling | None]:
    if node["SCORE"].upper().rstrip(".") in ("ADJ", "ADJUSTED"):
        return _without_score(node, warn)
    score = parse_score(node["SCORE"]) if _filled(node["SCORE"]) else None
    # `PASS`, `NP` or an average. A number there is a slip of the finger, not a score.
    word = score_if_any(node["CONTRACT"]) if node["CONTRACT"][:1].isalpha() else None
    if word is not None and (score is None or (score == 0 and word != 0)):
        score = word
    if score is Status.NOT_PLAYED:
        return NOT_PLAYED, None
    if isinstance(score, Ruling):
        return PENDING, score
    if word is not None:
        if word != score:
            warn(f"the contract is “{node['CONTRACT']}” but the score is {score}. It stands.")
        assert isinstance(score, int)
        return TableResult.of_score(score), None

    play = _read_play(node, warn)
    due = play.contract_score(vulnerability)
    if score is None and due is None:
        return _without_score(node, warn)
    if score == 0 and play.contract is None:
        # A pass-out would have earned one side or the other some matchpoints.
        points = printed_matchpoints(node)
        return _without_score(node, warn) if points and not any(points) else (PASSED_OUT, None)
    return replace(play, score=score if isinstance(score, int) else due), None


def _filled(text: str) -> bool:
    return bool(text.strip("-?* "))


def _read_play(node: Node, warn: Warn) -> TableResult:
    """The score is what counts, so a detail that cannot be read is only left out."""

    def detail(tag: str, parse: Callable[[str], T]) -> T | None:
        text = node[tag]
        try:
            return parse(text) if _filled(text) else None
        except Refusal:
            warn(f"“{text}” cannot be read as {tag}, and is left out.")
            return None

    contract = detail("CONTRACT", Contract.parse)
    if contract is None:
        return TableResult(Status.PLAYED)
    return TableResult(
        Status.PLAYED,
        contract=contract,
        declarer=detail("PLAYED_BY", Seat.parse),
        tricks=detail("TRICKS", lambda text: _tricks(text, contract)),
        lead=detail("LEAD", parse_card) or "",
    )


def _tricks(text: str, contract: Contract) -> int:
    tricks = contract.tricks_from(text) if text[0] in "=+-" else number_up_to(13, text)
    if tricks is None:
        raise Refusal(f"“{text}” is not a number of tricks.")
    return tricks


def _without_score(node: Node, warn: Warn) -> tuple[TableResult, Ruling | None]:
    points = printed_matchpoints(node)
    if points and min(points) >= 0 and (top := sum(points)):
        percent = int(rounded(100 * points[0] / top))
        ruling = Ruling.artificial(percent, 100 - percent)
        warn(f"there are matchpoints but no score, so it is taken as {ruling}.")
        return PENDING, ruling
    warn("there is no score, so it is taken as not played.")
    return NOT_PLAYED, None
