"""Why a pair got the score it did, in sentences built from the engine's own working."""

from fractions import Fraction
from typing import NamedTuple

from scoring.bridge import imps, matchpoints
from scoring.bridge.board_scoring import Working
from scoring.bridge.comparison import Comparison
from scoring.bridge.engine import work_out
from scoring.bridge.facts import Line, PairKey
from scoring.bridge.figures import Number, counted, rounded, short, with_unit
from scoring.bridge.figures import in_working as _n
from scoring.bridge.figures import signed_in_working as _signed
from scoring.bridge.imp_explanation import explain_imps
from scoring.bridge.matchpoints import factored
from scoring.bridge.ranking import Standing
from scoring.bridge.results import Results
from scoring.bridge.rules import Factoring, Percentages, Rules
from scoring.bridge.rulings import AVERAGE_PLUS, Artificial, Assigned, Award, award_words
from scoring.bridge.seats import Side
from scoring.bridge.weights import weight_text

PLACES = 4  # of a figure in the working


class BoardWorking(NamedTuple):
    sentences: list[str]
    about_the_top: str  # empty at IMPs


def explain_board(results: Results, pair: PairKey, board: int) -> list[str]:
    return board_working(results, pair, board).sentences


def board_working(results: Results, pair: PairKey, board: int) -> BoardWorking:
    facts, (scored, side) = results.facts, results.by_pair[pair][board]
    working, line, rules = work_out(facts)[pair][board], scored.line, facts.rules
    field = facts.field_of(line.ns)
    award, most = line.ruling and line.ruling.award(side), field.most_results
    if isinstance(award, Artificial):
        return BoardWorking(_artificial(line, award, working, most, rules), "")
    comparison = working.comparison
    assert comparison is not None
    sentences = _what_was_compared(line, side, working, field.counted_by_board[board])
    if rules.at_imps:
        return BoardWorking(sentences + explain_imps(working, comparison, rules), "")
    sentences += _matchpoints(working, comparison, most, rules)
    return BoardWorking(sentences, _about_the_top(working, comparison.size, most, rules))


def _artificial(
    line: Line, award: Artificial, working: Working, most: int, rules: Rules
) -> list[str]:
    given = f"There is no result to compare, so you were given {award_words(award)}"
    if line.result.score is not None:
        given = f"In place of the table result, you were given {award_words(award)}"
    way = "rises" if award.percent == AVERAGE_PLUS else "falls"
    if working.percent is None or working.top is None:
        each, times = imps.artificial_imps(award.percent), imps.artificial_multiple(most, rules)
        usual, worth = each * times, with_unit(_signed(each), "IMPs")
        if each and times > 1:
            worth += f" for each of {times} comparisons, or {_signed(usual)}"
        sentences = [f"{given}, which is worth {worth}."]
        if working.points != usual:
            sentences.append(
                f"That {way} to your own mean on the boards where you have a real result: "
                f"{with_unit(_signed(working.points), 'IMPs')}."
            )
        return sentences
    exact = Fraction(working.percent * working.top, 100)
    sum_ = f"{_n(working.percent)}% of {working.top} = {_n(exact)}"
    sentences = [f"{given}: {sum_}."]
    if working.percent != award.percent:
        sentences = [
            f"{given}.",
            f"That {way} from {award.percent}% to your own percentage on the boards where you "
            f"have a real result: {sum_}.",
        ]
    return sentences + _rounding(exact, working, rules)


def _rounding(exact: Number, working: Working, rules: Rules) -> list[str]:
    if exact == working.points:
        return []
    return [f"Each board is rounded to {rules.round_boards}: {_n(working.points)}."]


def _what_was_compared(line: Line, side: Side, working: Working, board: list[Line]) -> list[str]:
    sentences = []
    if line.ruling and len(working.outcomes) > 1:
        sentences.append("The director gave a weighted score: each result counts for its share.")
    elif line.ruling:
        sentences.append(f"The director assigned your side {_signed(working.outcomes[0][1])}.")
    if line.ruling and line.ruling.ns != line.ruling.ew:
        sentences.append(_for_opponents(line.ruling.award(side.other), side.other))
    if len({other.foul_group for other in board}) > 1:
        sentences.append(
            "The board was fouled, so you are compared only with those who had your cards."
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


def _about_the_top(working: Working, size: int, most: int, rules: Rules) -> str:
    """Factoring, or a fixed award, can put the full top out of anybody's reach."""
    if not working.top:
        return ""
    share = short(working.points * 100 / working.top, 1)
    top = f"A full top is {working.top}, and your {_n(working.points)} is {share}% of that."
    if size == 1:
        return top
    raw = 2 * (size - 1)
    if working.percent is None:
        best = factored(raw, size, most, rules.factoring) * rules.points_per_win / 2
    else:
        best = Fraction(matchpoints.small_group_percent(raw, size) * working.top, 100)
    best = rules.round_boards.apply(best)
    earns = "2 and each tie 1" if rules.points_per_win == 2 else "1 and each tie a half"
    others = "the other pair" if size == 2 else f"all {size - 1} other pairs"
    return (
        f"Each pair beaten earns {earns}. Beating {others} in the comparison "
        f"comes to {_n(best)}. {top}"
    )


def _matchpoints(working: Working, comparison: Comparison, most: int, rules: Rules) -> list[str]:
    assert working.raw is not None
    assert working.top is not None
    unit, size = Fraction(rules.points_per_win, 2), comparison.size
    raw, own_top = working.raw * unit, 2 * (size - 1) * unit
    if size == 1:
        sentences = ["Yours is the only result, so there is nobody to beat, and the count is 0."]
    elif len(working.outcomes) > 1:
        # Its own outcomes cancel each other, so each is set against the other tables alone.
        others = comparison.without(working.outcomes).counts.items()
        each = [
            (weight, score, unit * sum(n * ((score > s) + (score >= s)) for s, n in others))
            for weight, score in working.outcomes
        ]
        *first, last = (f"{_signed(score)} is worth {_n(points)}" for _, score, points in each)
        worth = f"{', '.join(first)} and {last}"
        terms = " + ".join(f"{weight_text(weight)} × {_n(points)}" for weight, _, points in each)
        sentences = [f"Against the others {worth}: {terms} = {_n(raw)} out of {_n(own_top)}."]
    else:
        score = working.outcomes[0][1]
        beaten, tied = comparison.beaten[score], comparison.tied(score)
        terms = f"{_n(beaten)} × 2 + {_n(tied)}" if unit == 1 else f"{_n(beaten)} + {_n(tied)} × ½"
        sentences = [
            f"You beat {counted(beaten, 'pair')} and tied with {_n(tied)}: "
            f"{terms} = {_n(raw)} out of {_n(own_top)}."
        ]

    exact = raw
    if working.percent is not None:
        exact = Fraction(working.percent * working.top, 100)
        sentences.append(
            f"A group of {size} is too small to compare fairly, so that place earns a fixed award: "
            f"{_n(working.percent)}% of {working.top} = {_n(exact)}."
        )
    elif size != most and rules.factoring is not Factoring.NONE:
        exact = factored(working.raw, size, most, rules.factoring) * unit
        sentences.append(
            f"You were among {counted(size, 'result')} where a full board has {most}, so "
            f"{_factoring(raw, size, most, unit, rules.factoring)} "
            f"= {_n(exact)} out of {working.top}."
        )
    return sentences + _rounding(exact, working, rules)


def _factoring(raw: Number, size: int, most: int, tie: Fraction, factoring: Factoring) -> str:
    if factoring is Factoring.NEUBERG:
        sum_ = f"({_n(raw)} + {_n(tie)}) × {most} ÷ {size} − {_n(tie)}"
        return f"Neuberg’s formula adjusts it to the full top: {sum_}"
    if factoring is Factoring.TIES:
        return f"each missing result counts as a tie: {_n(raw)} + {_n((most - size) * tie)}"
    if size == 1:
        return f"you get half the top: {_n(2 * (most - 1) * tie)} ÷ 2"
    return f"it is scaled to the full top: {_n(raw)} × {most - 1} ÷ {size - 1}"


def _sum_of_boards(standing: Standing, fullest: int, rules: Rules) -> list[str]:
    """From the points on each board to the total that is ranked, in the engine's order."""
    figure, boards = standing.points + standing.penalty, counted(standing.boards, "board")
    if standing.maximum is None:
        own, unit = standing.boards, " boards"
        sentences = [f"On {boards} you scored {with_unit(_signed(figure), 'IMPs')}."]
    else:
        own, unit = standing.maximum, ""
        sentences = [f"On {boards} you scored {_n(figure)} out of a possible {own}."]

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
            f"The fullest card is out of {fullest}{unit}, so yours is factored up to match: "
            f"{_n(figure)} × {fullest} ÷ {own} = {_n(figure * fullest / own)}."
        )
        return figure * fullest / own

    penalty_is_last = rules.at_imps and not rules.factor_imp_penalties
    figure = penalise(factor(figure)) if penalty_is_last else factor(penalise(figure))
    if rules.percentages is Percentages.FROM_ROUNDED_TOTAL and figure != rounded(figure, 2):
        figure = rounded(figure, 2)
        sentences.append(f"The total is rounded to 0.01: {_n(figure)}.")
    if rules.at_imps and rules.imps_per_board and fullest:
        mean = standing.total
        sentences.append(
            f"For one board, that is {_n(figure)} ÷ {fullest} = {with_unit(_signed(mean), 'IMPs')}."
        )
    return sentences


def explain_total(results: Results, pair: PairKey) -> list[str]:
    rules, standing = results.facts.rules, results.standing_of[pair]
    own, fullest = standing.maximum, results.fullest_card(pair)
    sentences = _sum_of_boards(standing, fullest, rules)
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
            f"Your handicap of {net.handicap_words} makes that "
            f"{rules.show_percent(net.percent)}% net."
        )
    return sentences
