"""The score of one record: in one signed column, or in two as on paper."""

import re

from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import Artificial, Ruling
from scoring.bridge.table_result import Status
from scoring.formats.numerals import plain_signs, signed_score
from scoring.formats.table.headings import Column
from scoring.formats.table.records import Record

Score = int | Ruling | Status  # the status is always NOT_PLAYED; a pass-out is the score 0

_LONGEST_SCORE = 9_999
_PASSED_OUT = {"P", "PASS", "PASSED", "PASSOUT", "PASSEDOUT", "ALLPASS", "AP", "PO"}
_NOT_PLAYED = {"NP", "NOTPLAYED", "NOPLAY", "UNPLAYED", "BYE", "SITOUT"}


def parse_score(text: str) -> Score:
    if (score := signed_score(text)) is not None:
        if abs(score) > _LONGEST_SCORE:
            raise Refusal(f"“{text}” is far beyond any score in bridge.")
        return score
    word = re.sub(r"[ ./_-]", "", text.upper())
    if word in _PASSED_OUT:
        return 0
    if word in _NOT_PLAYED:
        return Status.NOT_PLAYED
    return Ruling.parse(plain_signs(text))


def score_if_any(text: str) -> Score | None:
    try:
        return parse_score(text)
    except Refusal:
        return None


def read_score(record: Record, due: int | None) -> Score | None:
    """Signed for North-South. `due` is what the contract beside it makes."""
    scores = [record.read(Column.SCORE, parse_score)] if record[Column.SCORE] else []
    if record[Column.NS_SCORE] or record[Column.EW_SCORE]:
        scores.append(_read_paper_columns(record, due))
    if len(set(scores)) > 1:
        raise record.refusal("The score columns disagree. Keep one of them.", Column.SCORE)
    return scores[0] if scores else None


def _read_paper_columns(record: Record, due: int | None) -> Score:
    ns_text, ew_text = record[Column.NS_SCORE], record[Column.EW_SCORE]
    ns, ew = signed_score(ns_text), signed_score(ew_text)
    # Spreadsheets often fill the unused column with a zero.
    if not ew_text or (ew == 0 and ns_text):
        return record.read(Column.NS_SCORE, parse_score)
    if not ns_text or ns == 0:
        return _read_east_west_column(record, due)
    if ns is not None and ew is not None:
        if ns != -ew:
            raise record.refusal(
                f"Both sides have a score, {ns_text} and {ew_text}. Keep one, or write a split "
                "score in the North-South column, like -50 / 450."
            )
        return record.read(Column.NS_SCORE, parse_score)
    try:
        # Each column holds its own side's award, such as A+ and A-.
        both = f"{ns_text if ns is None else ns} / {ew_text if ew is None else -ew}"
        ruling = Ruling.parse(plain_signs(both))
        if isinstance(ruling.ns, Artificial) or isinstance(ruling.ew, Artificial):
            return ruling
    except Refusal:
        pass
    score = record.read(Column.NS_SCORE, parse_score)
    if score != record.read(Column.EW_SCORE, parse_score):
        raise record.refusal(f"The score columns disagree: “{ns_text}” and “{ew_text}”.")
    return score


def _read_east_west_column(record: Record, due: int | None) -> Score:
    score = record.read(Column.EW_SCORE, parse_score)
    if isinstance(score, Ruling) and not score.is_artificial:
        raise record.refusal(
            "A weighted or split score is signed for North-South, and goes in their column.",
            Column.EW_SCORE,
        )
    if not isinstance(score, int):
        return score
    if score >= 0 or record.headings.keys().isdisjoint({Column.NS_SCORE, Column.SCORE}):
        return -score
    if due is not None and abs(due) == -score:
        return due
    raise record.refusal(
        f"“{record[Column.EW_SCORE]}” could be a gain or a loss for East-West. "
        f"Write {-score} in the column of the side that scored it.",
        Column.EW_SCORE,
    )
