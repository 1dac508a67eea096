"""Why a pair got the score it did, in sentences built from the engine's own working."""

from fractions import Fraction
from typing import NamedTuple

from scoring.bridge.board_scoring import Working
from scoring.bridge.comparison import Comparison
from scoring.bridge.engine import work_out
from scoring.bridge.facts import Line, PairKey
from scoring.bridge.figures import counted, rounded, with_unit
from scoring.bridge.figures import in_working as _n
from scoring.bridge.figures import signed_in_working as _signed
from scoring.bridge.ranking import Standing
from scoring.bridge.results import Results
from scoring.bridge.rules import Percentages, Rules
from scoring.bridge.rulings import Artificial, Assigned, Award, award_words
from scoring.bridge.seats import Side

PLACES = 4  # of a figure in the working


class BoardWorking(NamedTuple):
    sentences: list[str]
    about_the_top: str  # empty at IMPs


def explain_board(results: Results, pair: PairKey, board: int) -> list[str]:
    return board_working(results, pair, board).sentences


def board_working(results: Results, pair: PairKey, board: int) -> BoardWorking:
    """`pair` may be an individual."""
    facts, kind = results.facts, results.facts.rules.event.kind
    scored, side = next(each for each in results.by_entrant[pair] if each[0].line.board == board)
    line, scoring, own = scored.line, facts.rules.scoring, kind.own_averages(results, pair)
    working = own.get(board) or work_out(facts, board)[line.pair(side)][board]
    field = facts.field_of(line.ns)
    award, most = line.ruling and line.ruling.award(side), field.most_results
    if isinstance(award, Artificial):
        played = line.result.score is not None
        why = "In place of the table result," if played else "There is no result to compare, so"
        given = f"{why} this {kind.entrant} was given {award_words(award)}"
        return BoardWorking(scoring.explain_artificial(given, award.percent, working, most), "")
    comparison = working.comparison
    assert comparison is not None
    sentences = _what_was_compared(line, side, working, field.counted_by_board[board])
    sentences += scoring.explain(working, comparison, most)
    return BoardWorking(sentences, scoring.about_the_top(working, comparison.size, most))


def _what_was_compared(line: Line, side: Side, working: Working, board: list[Line]) -> list[str]:
    sentences = []
    if line.ruling and len(working.outcomes) > 1:
        sentences.append("The director gave a weighted score: each result counts for its share.")
    elif line.ruling:
        sentences.append(f"The director assigned this pair {_signed(working.outcomes[0][1])}.")
    if line.ruling and line.ruling.ns != line.ruling.ew:
        sentences.append(_for_opponents(line.ruling.award(side.other), side.other))
    if len({other.foul_group for other in board}) > 1:
        sentences.append(
            "The board was fouled, so this pair is compared only with those who had the same cards."
        )
    others = working.comparison.without(working.outcomes) if working.comparison else Comparison()
    if any(count.denominator > 1 for count in others.counts.values()):
        sentences.append("A weighted score at another table counts as parts of a pair.")
    return sentences


def _for_opponents(award: Award, side: Side) -> str:
    if isinstance(award, Artificial):
        return f"{side.words} were given {award_words(award)}."
    if not isinstance(award, Assigned):
        return f"The board is not scored for {side.words}."
    if len(award.outcomes) > 1:
        return f"{side.words} were given a weighted score of their own."
    return f"{side.words} were assigned {_signed(side.sign * award.outcomes[0][1])}."


def _sum_of_boards(standing: Standing, fullest: int, rules: Rules, carried: Fraction) -> list[str]:
    """From the points on each board to the total that is ranked, in the engine's order."""
    figure, boards = standing.points + standing.penalty - carried, counted(standing.boards, "board")
    scoring = rules.scoring
    if standing.maximum is None:
        own, unit = standing.boards, " boards"
        scored = with_unit(_signed(figure), scoring.unit)
    else:
        own, unit = standing.maximum, ""
        scored = f"{_n(figure)} out of a possible {own}"
    sentences = [f"On {boards} this {rules.event.kind.entrant} scored {scored}."]
    if carried:
        figure += carried
        sentences.append(f"A carry-over of {_n(carried)} makes that {_n(figure)}.")

    def penalise(figure: Fraction) -> Fraction:
        if standing.penalty:
            effect = "A penalty takes off" if standing.penalty > 0 else "A bonus adds"
            left = _n(figure - standing.penalty)
            sentences.append(f"{effect} {_n(abs(standing.penalty))}, leaving {left}.")
        return figure - standing.penalty

    def factor(figure: Fraction) -> Fraction:
        if not 0 < own < fullest:
            return figure
        sentences.append(
            f"The fullest card is out of {fullest}{unit}, so this one is factored up to match: "
            f"{_n(figure)} × {fullest} ÷ {own} = {_n(figure * fullest / own)}."
        )
        return figure * fullest / own

    figure = penalise(factor(figure)) if scoring.penalty_is_last else factor(penalise(figure))
    if rules.percentages is Percentages.FROM_ROUNDED_TOTAL and figure != rounded(figure, 2):
        figure = rounded(figure, 2)
        sentences.append(f"The total is rounded to 0.01: {_n(figure)}.")
    if scoring.per_board and fullest:
        mean = with_unit(_signed(standing.total), scoring.unit)
        sentences.append(f"For one board, that is {_n(figure)} ÷ {fullest} = {mean}.")
    return sentences


def explain_total(results: Results, pair: PairKey) -> list[str]:
    rules, standing = results.facts.rules, results.standing_of[pair]
    own, fullest = standing.maximum, results.fullest_card(pair)
    carried = results.facts.entrant_by_key[pair].carry_over
    sentences = _sum_of_boards(standing, fullest, rules, carried)
    if standing.percent is not None:
        from_total = rules.percentages is Percentages.FROM_ROUNDED_TOTAL
        points, out_of = (standing.total, fullest) if from_total else (standing.points, own)
        shown = rules.show_percent(standing.percent)
        how = "cut off at" if rules.percentages is Percentages.CUT_OFF else "rounded to"
        inexact = rounded(standing.percent, 2) != standing.percent
        result = f"{_n(standing.percent)}%, {how} {shown}%" if inexact else f"{shown}%"
        sentences.append(f"{_n(points)} ÷ {out_of} = {result}.")
    if net := results.net_of.get(pair):
        sentences.append(
            f"A handicap of {net.handicap_words} makes that {rules.show_percent(net.percent)}% net."
        )
    return sentences
