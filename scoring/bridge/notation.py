"""What a scorer types on one traveller line. static/js/entry/notation.js is the same in JavaScript.

Every reading has one canonical text, which means the same whatever the switches and the line
above. A `!` at the end insists on a score that cannot be right.
"""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from scoring.bridge.cards import in_letters, parse_card
from scoring.bridge.contracts import ALL_CONTRACTS, BOOK, Contract
from scoring.bridge.points import declarer_score, ns_score, possible_scores
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS, HIGHEST_SCORE, Ruling
from scoring.bridge.seats import Seat, Side, Vulnerability
from scoring.bridge.table_result import NOT_PLAYED, PASSED_OUT, Status, TableResult, score_words


@dataclass(frozen=True)
class Context:
    board: int
    vulnerability: Vulnerability
    above: str = ""  # the canonical text of the line above
    last_zero: bool = False  # 43 means 430
    trick_notation: str = "ask"  # or "total", or "making"


class Reading(NamedTuple):
    result: TableResult
    average: Ruling | None = None
    ditto: bool = False


class Choice(NamedTuple):
    key: str  # a letter that starts no result, so that typing on does not answer by accident
    label: str
    text: str  # to be read in place of what was typed, with its last zero


class Question(NamedTuple):
    words: str
    choices: tuple[Choice, ...]


_MARKS = str.maketrans("−–—“”*×,", '---""XX ')
_SIGNS = {"+": AVERAGE_PLUS, "=": AVERAGE, "-": AVERAGE_MINUS}
_CONTRACT = r"[1-7] ?(?:NT?|[CDHS])(?: ?XX?)?"
_OUTCOME = r"=|[-+](?: ?1?[0-9])?|1?[0-9]"
_LEAD = r"[SHDC](?:10|[AKQJT2-9])|(?:10|[AKQJT2-9])[SHDC]"
_PLAY = re.compile(
    rf"(?:(?P<contract>{_CONTRACT}) ?(?:(?P<early>{_OUTCOME}) ?)?)?(?:BY )?(?P<seat>[NESW])"
    rf"(?: ?(?P<late>{_OUTCOME}))?(?: (?P<lead>{_LEAD}))?"
    rf"(?: (?P<score>[-+]?[0-9]{{2,4}}|[0-9]{{2,4}}-|[-+]0))?(?: (?P<last_lead>{_LEAD}))?"
)


def read(typed: str, context: Context) -> Reading | Question:
    text = " ".join(in_letters(typed).translate(_MARKS).split())
    insists = len(text) > 1 and text.endswith("!")
    text = text[:-1].strip() if insists else text
    compact = text.replace(" ", "")
    if text in ("", '"'):
        above = _line_above(context)
        if above is None:
            raise Refusal("There is no result on the line above to repeat.")
        return Reading(replace(above.result, lead=""), above.average, ditto=True)
    if compact in ("P", "PASS", "PASSED", "PASSEDOUT"):
        return Reading(PASSED_OUT)
    if compact in ("NP", "NOTPLAYED"):
        return Reading(NOT_PLAYED)
    if text.startswith("A"):
        return Reading(NOT_PLAYED, _average(compact))
    if re.fullmatch(r"[-+]? ?[0-9]{1,9}|[0-9]{1,9} ?-", text):
        return _score(_signed(compact), context, insists)
    if (found := _PLAY.fullmatch(text)) and not (
        (found["early"] and found["late"]) or (found["lead"] and found["last_lead"])
    ):
        return _play(found, context, insists)
    if re.fullmatch(rf"{_CONTRACT}(?: ?(?:{_OUTCOME}))?(?: (?:{_LEAD}))?", text):
        raise Refusal(f"“{text}” has no declarer. Add N, E, S or W, as in 4S N or 3NT+1 S.")
    raise Refusal(
        f"“{text}” is not a result. Type a score like 430 or 50-, or a contract like 3NN+1."
    )


def write(reading: Reading, vulnerability: Vulnerability) -> str:
    """The canonical text, which is empty for a line with no result."""
    result = reading.result
    if reading.average:
        percents = [int(str(reading.average.award(side))[1:]) for side in Side]
        return "A" if percents == [AVERAGE, AVERAGE] else "A{:02}{:02}".format(*percents)
    if result.status is not Status.PLAYED or result.score is None:
        return {Status.PASSED_OUT: "P", Status.NOT_PLAYED: "NP"}.get(result.status, "")
    if result.contract and result.declarer and result.tricks is not None:
        text = _play_text(result.contract, result.declarer, result.tricks, result.lead)
        agrees = result.score == result.contract_score(vulnerability)
        return text if agrees else f"{text} {result.score:+}!"
    return str(result.score) + "!" * (result.score not in possible_scores(vulnerability))


def _play_text(contract: Contract, declarer: Seat, tricks: int, lead: str) -> str:
    return f"{contract}{contract.outcome(tricks)} {declarer} {lead}".strip()


def _signed(figure: str) -> int:
    return int(figure.strip("+-")) * (-1 if "-" in figure else 1)


def _line_above(context: Context) -> Reading | None:
    if not context.above:
        return None
    reading = read(context.above, Context(context.board, context.vulnerability))
    return reading if isinstance(reading, Reading) else None


def _average(compact: str) -> Ruling:
    found = re.fullmatch(
        r"A(?:V[EG]?|VERAGE)?(?:([-+=])/?A?([-+=])|([0-9]{2}|100)[-/]?([0-9]{2}|100)|=)?", compact
    )
    if not found:
        raise Refusal(f"“{compact}” is not an average. Give both sides, like A, A+- or A6040.")
    if found[3]:
        return Ruling.artificial(int(found[3]), int(found[4]))
    return Ruling.artificial(_SIGNS[found[1] or "="], _SIGNS[found[2] or "="])


def _within_bounds(score: int) -> int:
    if abs(score) > HIGHEST_SCORE:
        raise Refusal(f"{abs(score)} is beyond the highest score in bridge, {HIGHEST_SCORE}.")
    return score


def _score(figure: int, context: Context, insists: bool) -> Reading | Question:
    possible = possible_scores(context.vulnerability)
    score = figure * 10 if context.last_zero and not insists else figure
    if score != figure and abs(score) >= 1000:
        adds = f"With the last zero left off, {abs(figure)} means {abs(score)}"
        if score in possible:
            choices = [Choice("Y", f"Yes, {score_words(score)}", str(score))]
            if figure in possible:
                choices.append(Choice("K", f"Keep {score_words(figure)}", str(figure)))
            return Question(f"{adds}. Is that right?", tuple(choices))
        if abs(score) > HIGHEST_SCORE and figure in possible:
            as_typed = Choice("Y", f"Yes, {score_words(figure)}", str(figure))
            return Question(f"{adds}, which is too high. {abs(figure)}?", (as_typed,))
    if _within_bounds(score) in possible or insists:
        return Reading(TableResult.of_score(score))

    guesses = (figure, _at_other_vulnerability(score, context), score * 10)
    likely = next((guess for guess in guesses if guess in possible), None)
    choices = [Choice("Y", f"Yes, {score_words(likely)}", str(likely))] if likely else []
    if -score in possible:
        choices.append(Choice("O", f"Other column, {score_words(-score)}", str(-score)))
    whose = f" by {'NS' if score > 0 else 'EW'}" if -score in possible else ""
    return Question(
        f"{abs(score)} can't be scored{whose} on board {context.board}, "
        f"where {context.vulnerability.clause}." + (f" {abs(likely)}?" if likely else ""),
        (*choices, Choice("K", f"Keep {score_words(score)}", f"{score}!")),
    )


def _at_other_vulnerability(score: int, context: Context) -> int | None:
    """The true score of the plainest result that gives this one at the wrong vulnerability."""
    for contract in ALL_CONTRACTS:
        for side in Side:
            vulnerable = context.vulnerability.covers(side)
            for tricks in range(14):
                if side.sign * declarer_score(contract, tricks, not vulnerable) == score:
                    return side.sign * declarer_score(contract, tricks, vulnerable)
    return None


def _play(found: re.Match[str], context: Context, insists: bool) -> Reading | Question:
    if found["contract"]:
        contract = Contract.parse(found["contract"])
    elif (above := _line_above(context)) and above.result.contract:
        contract = above.result.contract
    else:
        raise Refusal("There is no contract on the line above. Type it in full, like 3NN+1.")
    declarer, figure = Seat(found["seat"]), found["score"] or ""
    card = found["lead"] or found["last_lead"]
    lead = parse_card(card) if card else ""
    outcome = (found["early"] or found["late"] or "=").replace(" ", "")

    if outcome.isdigit():
        tricks = int(outcome)
        two_readings = contract.level <= tricks <= 7
        if two_readings and context.trick_notation == "making":
            tricks += BOOK
        elif two_readings and context.trick_notation != "total":
            rest = f"{lead} {figure}{'!' * insists}".strip()
            return _tricks_or_making(contract, declarer, tricks, rest)
    else:
        steps = {"=": 0, "+": 1, "-": -1}
        tricks = contract.target + (steps[outcome] if outcome in steps else int(outcome))
    if not 0 <= tricks <= 13:
        raise Refusal(f"That gives {contract} {tricks} tricks. Declarer takes from 0 to 13.")

    due = score = ns_score(contract, declarer, tricks, context.vulnerability)
    if figure:
        # With no sign, the figure is in the column that the contract puts it in.
        score = _within_bounds(_signed(figure) * (-1 if figure.isdigit() and due < 0 else 1))
    result = TableResult(Status.PLAYED, score, contract, declarer, tricks, lead)
    if score == due or insists:
        return Reading(result)
    text = _play_text(contract, declarer, tricks, lead)
    return Question(
        f"{result.doubt(context.vulnerability)}.",
        (
            Choice("Y", f"Yes, {score_words(due)}", text),
            Choice("K", f"Keep {score_words(score)}", f"{text} {score:+}!"),
        ),
    )


def _tricks_or_making(contract: Contract, declarer: Seat, count: int, rest: str) -> Question:
    def choice(key: str, words: str, tricks: int) -> Choice:
        label = f"{words}: {contract}{contract.outcome(tricks)}"
        return Choice(key, label, _play_text(contract, declarer, tricks, rest))

    return Question(
        f"Is {count} the tricks taken, or “making {count}”?",
        (choice("T", "Tricks taken", count), choice("M", f"Making {count}", count + BOOK)),
    )
