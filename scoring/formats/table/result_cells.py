"""What one record of a traveller table says happened at the table, and any ruling on it."""

import re
from dataclasses import replace

from scoring.bridge.cards import in_letters, parse_card
from scoring.bridge.contracts import Contract
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Seat, Vulnerability
from scoring.bridge.table_result import NOT_PLAYED, PENDING, Status, TableResult, score_words
from scoring.formats.details import optional
from scoring.formats.numerals import plain_signs
from scoring.formats.score_cells import Score, parse_score, read_score, score_if_any
from scoring.formats.table.headings import Column
from scoring.formats.table.records import Record
from scoring.formats.table.trick_cells import TrickStyle

_WORDS = {
    "NOTRUMPS?": "NT",
    "(?<=[1-7])(?:(S)PADE|(H)EART|(D)IAMOND|(C)LUB)S?": r"\1\2\3\4",
    "REDOUBLED|RE?DBLD?": "XX",
    "DOUBLED|DBLD?": "X",
}
_CONTRACT_CELL = re.compile(
    r"([1-7](?:NT?|[CDHS])[X*×]{0,2})(?:BY)?(NORTH|EAST|SOUTH|WEST|[NESW])?(=|[-+][0-9]{1,2})?"
)


def read_result(
    record: Record, vulnerability: Vulnerability, style: TrickStyle, warnings: list[str]
) -> tuple[TableResult, Ruling | None]:
    played, legible = _read_play(record, style, warnings)
    due = played.contract_score(vulnerability) if played else None
    score = read_score(record, due)
    if played is None and record[Column.CONTRACT]:
        score = _with_word_in_contract_column(record, score, warnings)

    if isinstance(score, Status):
        return NOT_PLAYED, None
    if record[Column.TABLE_SCORE]:
        if not isinstance(score, Ruling):
            raise record.refusal("This goes only beside an adjusted score.", Column.TABLE_SCORE)
        return _result_before_ruling(record, played), score
    if isinstance(score, Ruling):
        if played and played.tricks is None and legible:
            played = _with_likely_tricks(played, None, vulnerability)
            due = played.contract_score(vulnerability)
        return (NOT_PLAYED if played is None or due is None else replace(played, score=due)), score
    if played is None:
        return (PENDING if score is None else TableResult.of_score(score)), None
    if style.complete and score is not None:
        return replace(played, score=score), None
    if score == 0:
        warnings.append(
            record.say(f"{played.contract_words} cannot score 0. It stands as passed out.")
        )
        return TableResult.of_score(0), None
    if played.tricks is None and legible:
        played = _with_likely_tricks(played, None if style.recorded else score, vulnerability)
    if score is None:
        score = played.contract_score(vulnerability)
    if score is None:
        raise record.refusal(f"{played.contract} needs a declarer or a score.", Column.BY)
    return replace(played, score=score), None


def _result_before_ruling(record: Record, played: TableResult | None) -> TableResult:
    score = record.read(Column.TABLE_SCORE, parse_score)
    if isinstance(score, Ruling):
        raise record.refusal("An adjusted score goes in the score column.", Column.TABLE_SCORE)
    if isinstance(score, Status):
        return NOT_PLAYED
    return replace(played, score=score) if played else TableResult.of_score(score)


def _plain(cell: str) -> str:
    return plain_signs(cell).rstrip(".")


def _read_play(
    record: Record, style: TrickStyle, warnings: list[str]
) -> tuple[TableResult | None, bool]:
    """Everything but the score, if the record has a contract, and if its tricks are legible."""
    text = "".join(in_letters(_plain(record[Column.CONTRACT])).split())
    if len(text) > 4:
        for words, letters in _WORDS.items():
            text = re.sub(words, letters, text)
    found = _CONTRACT_CELL.fullmatch(text)
    if not found:
        return None, True
    contract = Contract.parse(found[1])
    declarer = Seat.parse(found[2]) if found[2] else None
    lead = record.detail(Column.LEAD, lambda cell: parse_card(_plain(cell)), "The lead", warnings)
    played = TableResult(Status.PLAYED, None, contract, declarer, None, lead or "")
    with optional("The declarer", warnings, needed=not record.has_score):
        played = replace(played, declarer=_read_declarer(record, declarer))
    with optional("The number of tricks", warnings, needed=not record.has_score):
        return replace(played, tricks=style.read(record, contract, found[3] or "")), True
    return played, False


def _read_declarer(record: Record, in_contract: Seat | None) -> Seat | None:
    if not record[Column.BY]:
        return in_contract
    by = record.read(Column.BY, lambda cell: Seat.parse(_plain(cell)))
    if in_contract not in (None, by):
        raise record.refusal(f"The contract says that {in_contract} declared it.", Column.BY)
    return by


def _with_likely_tricks(
    played: TableResult, score: int | None, vulnerability: Vulnerability
) -> TableResult:
    """The tricks that give the score. With nothing to go on, the contract made exactly."""
    assert played.contract
    if score is not None:
        if played.declarer is None:
            return played
        for tricks in range(14):
            if replace(played, tricks=tricks).contract_score(vulnerability) == score:
                return replace(played, tricks=tricks)
    return replace(played, tricks=played.contract.target)


def _with_word_in_contract_column(
    record: Record, score: Score | None, warnings: list[str]
) -> Score:
    """Scorers write PASS, NP and averages where the contract would go."""
    text = record[Column.CONTRACT]
    word = score_if_any(text)
    if word is None or (isinstance(word, int) and word):
        fault = f"“{text}” is not a contract. Write it like 4S, 3NT+1 or 2Hx-1."
        if score is None:
            raise record.refusal(fault, Column.CONTRACT)
        if not isinstance(score, Ruling):
            warnings.append(record.say(f"{fault} The score stands.", Column.CONTRACT))
        return score
    if score is None or score == 0:
        return word
    if isinstance(score, int):
        if word != 0:
            raise record.refusal(f"“{text}” cannot go with a score of {score_words(score)}.")
        warnings.append(
            record.say(f"A pass-out makes 0, not {score_words(score)}. The score stands.")
        )
    return score
