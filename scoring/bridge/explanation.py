"""Why a pair got the score it did, in sentences built from the engine's own working."""

from fractions import Fraction

from scoring.bridge import imps
from scoring.bridge.board_scoring import Working
from scoring.bridge.comparison import Comparison
from scoring.bridge.engine import work_out
from scoring.bridge.facts import Line, PairKey
from scoring.bridge.figures import Number, counted, rounded, short
from scoring.bridge.matchpoints import factored
from scoring.bridge.results import Results
from scoring.bridge.rules import Factoring, Percentages, Rules
from scoring.bridge.rulings import AVERAGE_PLUS, Artificial, award_words
from scoring.bridge.seats import Side

PLACES = 4


def explain_board(results: Results, pair: PairKey, board: int) -> list[str]:
    facts, (scored, side) = results.facts, results.by_pair[pair][board]
    working, line = work_out(facts)[pair][board], scored.line
    award = line.ruling and line.ruling.award(side)
    if isinstance(award, Artificial):
        return _artificial(award, working, facts.rules)
    comparison = working.comparison
    assert comparison is not None
    others = facts.counted_by_board[board]
    sentences = _what_was_compared(line, side, working, others)
    if facts.rules.at_imps:
        return sentences + _imps(working, comparison)
    return sentences + _matchpoints(working, comparison, facts.most_results, facts.rules)


def _n(value: Number) -> str:
    return short(value, PLACES).replace("-", "−")


def _signed(value: Number) -> str:
    return f"+{_n(value)}" if value > 0 else _n(value)


def _artificial(award: Artificial, working: Working, rules: Rules) -> list[str]:
    given = f"There is no result to compare, so you were given {award_words(award)}"
    if rules.at_imps or working.percent is None or working.top is None:
        return [f"{given}, which is worth {_signed(working.points)} IMPs."]
    sum_ = f"{_n(working.percent)}% of {working.top} = {_n(working.points)}"
    if working.percent == award.percent:
        return [f"{given}: {sum_}."]
    way = "rises" if award.percent == AVERAGE_PLUS else "falls"
    return [
        f"{given}.",
        f"That {way} from {award.percent}% to your own percentage on the other boards: {sum_}.",
    ]


def _what_was_compared(line: Line, side: Side, working: Working, board: list[Line]) -> list[str]:
    sentences = []
    if line.ruling and len(working.outcomes) > 1:
        sentences.append("The director gave a weighted score: each result counts for its share.")
    elif line.ruling:
        sentences.append(f"The director assigned your side {_signed(working.outcomes[0][1])}.")
    if line.ruling and line.ruling.ns != line.ruling.ew:
        sentences.append(f"{side.other.words} were given a different score.")
    if len({other.foul_group for other in board}) > 1:
        sentences.append(
            "The board was fouled, so you are compared only with those who had your cards."
        )
    counts = working.comparison.counts.values() if working.comparison else ()
    if len(working.outcomes) == 1 and any(count.denominator > 1 for count in counts):
        sentences.append("A weighted score at another table counts as parts of a pair.")
    return sentences


def _matchpoints(working: Working, comparison: Comparison, most: int, rules: Rules) -> list[str]:
    assert working.raw is not None
    assert working.top is not None
    unit, size = Fraction(rules.points_per_win, 2), comparison.size
    raw, own_top = working.raw * unit, 2 * (size - 1) * unit
    if len(working.outcomes) > 1:
        each = [
            (w, s, (2 * comparison.beaten[s] + comparison.tied(s)) * unit)
            for w, s in working.outcomes
        ]
        worth = " and ".join(f"{_signed(score)} is worth {_n(points)}" for _, score, points in each)
        terms = " + ".join(f"{_n(weight * 100)}% × {_n(points)}" for weight, _, points in each)
        sentences = [f"Against this field {worth}: {terms} = {_n(raw)} out of {_n(own_top)}."]
    elif size == 1:
        sentences = ["Yours is the only result, so there is nobody to beat."]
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
    elif size < most and rules.factoring is not Factoring.NONE:
        exact = factored(working.raw, size, most, rules.factoring) * unit
        sentences.append(
            f"You were among {counted(size, 'result')} where a full board has {most}, so "
            f"{_factoring(raw, size, most, unit, rules.factoring)} "
            f"= {_n(exact)} out of {working.top}."
        )
    if exact != working.points:
        sentences.append(f"Each board is rounded to {rules.round_boards}: {_n(working.points)}.")
    return sentences


def _factoring(raw: Number, size: int, most: int, tie: Fraction, factoring: Factoring) -> str:
    if factoring is Factoring.NEUBERG:
        sum_ = f"({_n(raw)} + {_n(tie)}) × {most} ÷ {size} − {_n(tie)}"
        return f"Neuberg’s formula brings it up to the full top: {sum_}"
    if factoring is Factoring.TIES:
        return f"each missing result counts as a tie: {_n(raw)} + {_n((most - size) * tie)}"
    if size == 1:
        return f"you get half the top: {_n(2 * (most - 1) * tie)} ÷ 2"
    return f"it is scaled up to the full top: {_n(raw)} × {most - 1} ÷ {size - 1}"


def _imps(working: Working, comparison: Comparison) -> list[str]:
    if comparison.size == 1:
        return ["Yours is the only result, so there is nothing to compare it with: 0 IMPs."]
    sentences, exact = [], Fraction(0)
    if working.datum is not None:
        trimmed = " without the highest and the lowest" * (comparison.size >= imps.FEWEST_TO_TRIM)
        sentences.append(
            f"The datum is the mean score{trimmed}, to the nearest 10: {_signed(working.datum)} "
            "for your side."
        )
    for weight, score in working.outcomes:
        share = f", counting for {_n(weight * 100)}%" * (weight != 1)
        if working.datum is None:
            swings = [
                (count - (weight if other == score else 0), imps.imps(score - other))
                for other, count in comparison.counts.items()
            ]
            terms = ", ".join(
                _signed(swing) + f" × {_n(count)}" * (count != 1)
                for count, swing in swings
                if count
            )
            total = sum(count * swing for count, swing in swings)
            points = Fraction(total, comparison.size - 1)
            sentences.append(
                f"Against the other results, {_signed(score)} scores {terms} IMPs. That is "
                f"{_signed(total)} ÷ {comparison.size - 1} = {_signed(points)}{share}."
            )
        else:
            gap = score - working.datum
            points = Fraction(imps.imps(gap))
            sentences.append(
                f"Your {_signed(score)} is {abs(gap)} {'below' if gap < 0 else 'above'} it, which "
                f"is {_signed(points)} on the IMP scale{share}."
            )
        exact += weight * points
    if len(working.outcomes) > 1 or exact != working.points:
        rounding = ", rounded" * (exact != working.points)
        sentences.append(f"In all{rounding}, {_signed(working.points)} IMPs.")
    return sentences


def explain_total(results: Results, pair: PairKey) -> list[str]:
    rules, standing = results.facts.rules, results.standing_of[pair]
    earned, boards = standing.points + standing.penalty, counted(standing.boards, "board")
    if standing.maximum is None:
        sentences = [f"Your {boards} add up to {_signed(earned)} IMPs."]
        own, fullest = standing.boards, max(other.boards for other in results.standings)
    else:
        sentences = [f"On {boards} you scored {_n(earned)} out of a possible {standing.maximum}."]
        own, fullest = standing.maximum, results.fullest_maximum
    if standing.penalty:
        effect = "A penalty takes off" if standing.penalty > 0 else "A bonus adds"
        sentences.append(f"{effect} {_n(abs(standing.penalty))}, leaving {_n(standing.points)}.")
    if 0 < own < fullest:
        unit = " boards" if standing.maximum is None else ""
        sentences.append(
            f"The fullest card is out of {fullest}{unit}, so yours is factored up to match: "
            f"{_n(standing.points)} × {fullest} ÷ {own} = {_n(standing.total)}."
        )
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
