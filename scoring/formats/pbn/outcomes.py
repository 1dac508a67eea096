"""What one row of a ScoreTable says happened at the table, and any ruling on it."""

import re
from contextlib import suppress
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal

from scoring.bridge.cards import parse_card
from scoring.bridge.contracts import Contract
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import (
    AVERAGE,
    AVERAGE_MINUS,
    AVERAGE_PLUS,
    Artificial,
    Assigned,
    Award,
    Ruling,
    parse_award,
)
from scoring.bridge.seats import Seat, Side, Vulnerability
from scoring.bridge.table_result import NOT_PLAYED, PENDING, Status, TableResult
from scoring.formats.details import optional
from scoring.formats.numerals import plain_signs, signed_score, whole_number
from scoring.formats.pbn.tables import Row
from scoring.formats.score_cells import Score, parse_score, score_if_any

_CONTRACT = re.compile(r"([1-7] ?[^-+=]+?) ?(=|[-+][0-9]{1,2})?")


def parse_figure(text: str) -> Decimal | None:
    found = re.fullmatch(r"\^?([-+]?[0-9]{1,9}(?:[.,][0-9]{1,9})?) ?%?", plain_signs(text))
    return Decimal(found[1].replace(",", ".")) if found else None


def read_outcome(
    row: Row, vulnerability: Vulnerability, top: Decimal | None, warnings: list[str]
) -> tuple[TableResult, Ruling | None]:
    """`top` is the board's top in the file's own matchpoints, if it gives any."""
    played, word = _read_play(row, warnings)
    due = played.contract_score(vulnerability)
    score = _read_score(row, due, warnings)
    if score is None and word is None and played.contract is None and row["Contract"]:
        raise Refusal(f"“{row['Contract']}” is not a contract, and there is no score.")
    if score is None or (score == 0 and played.contract is None and word is not None):
        score = word
    marked = any(row[f"{kind}_NS"].startswith("^") for kind in ("Percentage", "MP", "IMP"))
    if score is None and (marked or played.contract is None):
        score = _award_from_points(row, top, warnings)
    elif score == 0 and word is None and marked:
        score = _award_from_points(row, top, warnings) or 0
    if isinstance(score, Status):
        return NOT_PLAYED, None
    if isinstance(score, Ruling):
        return (NOT_PLAYED if due is None else replace(played, score=due)), score
    if score is None:
        if due is None and played.contract:
            raise Refusal(f"{played.contract} needs a score, or a declarer and a result.")
        return (PENDING if due is None else replace(played, score=due)), None
    if score == 0:
        if played.contract:
            warnings.append(f"{played.contract_words} cannot score 0. It stands as passed out.")
        elif word is None and "contract" in row.cells:
            warnings.append("The score is 0 but the contract is not Pass. It stands as passed out.")
        return TableResult.of_score(0), None
    if played.contract is None and row["Contract"]:
        warnings.append(f"“{row['Contract']}” is not a contract that can score. The score stands.")
    return replace(played, score=score), None


def _read_play(row: Row, warnings: list[str]) -> tuple[TableResult, Score | None]:
    """Everything but the score, and any word such as Pass that stands in place of the contract."""
    text = plain_signs(row["Contract"])
    contract = None
    if found := _CONTRACT.fullmatch(text):
        with suppress(Refusal):
            contract = Contract.parse(re.sub("(?i)(?<=[CDHSNT])R$", "XX", found[1]))
    if contract is None or found is None:
        word = None if signed_score(text) else score_if_any(text.removeprefix("^"))
        return TableResult(Status.PLAYED), word
    declarer, tricks, lead = None, None, ""
    # Without a score, these are all that there is to work it out from. A Score tag is declarer's.
    scored = bool(row.first("Score_NS", "Score_EW")) or row["Score"][:2].upper() in tuple(Side)
    with optional("The declarer", warnings, needed=not scored):
        declarer = Seat.parse(row["Declarer"].removeprefix("^")) if row["Declarer"] else None
    with optional("The number of tricks", warnings, needed=not (scored or row["Score"])):
        given = filter(None, (row["Result"], found[2]))
        counts = {_parse_tricks(result, contract, declarer) for result in given}
        if len(counts) > 1:
            raise Refusal(f"“{text}” and “{row['Result']}” give different numbers of tricks.")
        tricks = counts.pop() if counts else None
    with optional("The lead", warnings):
        lead = parse_card(row["Lead"]) if row["Lead"] else ""
    return TableResult(Status.PLAYED, None, contract, declarer, tricks, lead), None


def _parse_tricks(text: str, contract: Contract, declarer: Seat | None) -> int:
    """Reads `10`, `+1`, `=` and `EW 3`."""
    plain = plain_signs(text).upper().removeprefix("^")
    tricks = contract.tricks_from(plain) if plain[:1] in "=+-" else whole_number(plain)
    if declarer and re.fullmatch(r"(?:(?:NS|EW) ?[0-9]{1,2} ?){1,2}", plain):
        won = {side: int(count) for side, count in re.findall(r"(NS|EW) ?([0-9]+)", plain)}
        tricks = won[declarer.side] if declarer.side in won else 13 - won[declarer.side.other]
    if tricks is None or not 0 <= tricks <= 13:
        raise Refusal(f"“{text}” is not a result that {contract} can have. Give 0 to 13 tricks.")
    return tricks


def _read_score(row: Row, due: int | None, warnings: list[str]) -> Score | None:
    """Each column holds its own side's score. A caret marks one that the director gave."""
    cells = {side: row[f"Score_{side}"] for side in Side}
    if row["Score"] and not any(cells.values()):
        cells = _split_score(row)
    texts = {side: cell.removeprefix("^") for side, cell in cells.items() if cell}
    sizes = {side: signed_score(text) for side, text in texts.items()}
    marked = any(cell.startswith("^") for cell in cells.values())
    # Some programs fill the other side's column with a zero.
    if not marked and 0 in sizes.values() and any(sizes.values()):
        texts = {side: text for side, text in texts.items() if sizes[side]}
    if len(texts) == 2 and due and sizes[Side.NS] == sizes[Side.EW] == abs(due):
        return due
    if len(texts) == 2:
        with suppress(Refusal):
            ns, ew = (_side_award(texts[side], side) for side in Side)
            if ns != ew or isinstance(ns, Artificial):
                ruling = Ruling(ns, ew)
                if ruling.assigned_scores and not marked:
                    warnings.append(f"The two scores differ, so this is read as {ruling.words}.")
                return ruling
    scores = {_side_score(text, side) for side, text in texts.items()}
    if len(scores) > 1:
        raise Refusal(f"The scores “{cells[Side.NS]}” and “{cells[Side.EW]}” disagree.")
    score = scores.pop() if scores else None
    if isinstance(score, int) and marked:
        return Ruling(Assigned(((1, score),)), Assigned(((1, score),)))
    return score


def _split_score(row: Row) -> dict[Side, str]:
    """The Score tag is `NS 420`, `EW -420`, both of them, or declarer's own score."""
    text = row["Score"].upper()
    if re.fullmatch(r"(?:(?:NS|EW) *[-+^]*[0-9]+ *){1,2}", text):
        named = dict(re.findall(r"(NS|EW) *([-+^]*[0-9]+)", text))
        return {side: named.get(side, "") for side in Side}
    if row["Declarer"] and row["Contract"][:1].isdigit():
        own = Seat.parse(row["Declarer"].removeprefix("^")).side
        return {own: text, own.other: ""}
    if signed_score(text.removeprefix("^")):
        raise Refusal(f"With no declarer, the score {text} could be either side's. Put NS or EW.")
    return {Side.NS: text, Side.EW: ""}


def _side_score(text: str, side: Side) -> Score:
    score = parse_score(text)
    if isinstance(score, Ruling) and side is Side.EW and not score.is_artificial:
        raise Refusal(f"“{text}” is signed for North-South, so it goes in their column.")
    return score * side.sign if isinstance(score, int) else score


def _side_award(text: str, side: Side) -> Award:
    if (score := signed_score(text)) is not None:
        return Assigned(((1, score * side.sign),))
    award = parse_award(plain_signs(text))
    if not isinstance(award, Artificial):
        raise Refusal(f"“{text}” is not one side's score.")
    return award


def _award_from_points(row: Row, top: Decimal | None, warnings: list[str]) -> Ruling | None:
    """Standard PBN shows an artificial score only by the points that it earned."""
    for kind, whole in (("Percentage", Decimal(100)), ("MP", top), ("IMP", None)):
        ns, ew = (parse_figure(row[f"{kind}_{side}"]) for side in Side)
        if ns is None or ew is None or (kind != "IMP" and not (whole and (ns or ew))):
            continue
        ruling = Ruling.artificial(_percent(ns, whole), _percent(ew, whole))
        warnings.append(f"There are points but no score, so this is read as {ruling.words}.")
        return ruling
    return None


def _percent(points: Decimal, whole: Decimal | None) -> int:
    if whole is None:
        return AVERAGE_PLUS if points > 0 else AVERAGE_MINUS if points < 0 else AVERAGE
    return int((points * 100 / whole).to_integral_value(ROUND_HALF_UP))
