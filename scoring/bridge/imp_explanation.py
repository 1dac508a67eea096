"""The working of a board at IMP pairs, in sentences."""

from fractions import Fraction

from scoring.bridge import imps
from scoring.bridge.board_scoring import Working
from scoring.bridge.comparison import Comparison
from scoring.bridge.figures import counted, in_working, signed_in_working, with_unit
from scoring.bridge.rules import CrossImps, Datum, Rules
from scoring.bridge.weights import weight_text


def explain_imps(working: Working, comparison: Comparison, rules: Rules) -> list[str]:
    if comparison.size == 1 and (working.datum is None or len(working.outcomes) == 1):
        return ["Yours is the only result, so there is nothing to compare it with: 0 IMPs."]
    sentences, exact = [], Fraction(0)
    if working.datum is not None:
        sentences.append(
            f"The datum is {_datum_words(comparison.size, rules)}, to the nearest 10: "
            f"{signed_in_working(working.datum)} for your side."
        )
    others = comparison.without(working.outcomes)
    for weight, score in working.outcomes:
        if working.datum is None:
            points, sentence = _against_others(score, others, rules)
        else:
            points, sentence = _against_datum(score, working.datum)
        sentences.append(sentence + f", counting for {weight_text(weight)}" * (weight != 1) + ".")
        exact += weight * points
    if len(working.outcomes) > 1 or exact != working.points:
        rounding = ", rounded" * (exact != working.points)
        sentences.append(
            f"In all{rounding}, {with_unit(signed_in_working(working.points), 'IMPs')}."
        )
    return sentences


def _datum_words(size: int, rules: Rules) -> str:
    if rules.datum is Datum.MEDIAN:
        return "the middle score" if size % 2 else "midway between the two middle scores"
    dropped = imps.dropped_from_each_end(size, rules)
    if not dropped:
        return "the mean score"
    count = f"{dropped} " * (dropped > 1)
    return f"the mean score without the {count}highest and the {count}lowest"


def _against_datum(score: int, datum: int) -> tuple[Fraction, str]:
    gap = score - datum
    points = Fraction(imps.imps(gap))
    where = f"{abs(gap)} {'below' if gap < 0 else 'above'}" if gap else "level with"
    return points, (
        f"Your {signed_in_working(score)} is {where} it, "
        f"which is {signed_in_working(points)} on the IMP scale"
    )


def _against_others(score: int, others: Comparison, rules: Rules) -> tuple[Fraction, str]:
    swings = [(count, imps.imps(score - other)) for other, count in others.counts.items()]
    terms = ", ".join(
        signed_in_working(swing) + f" × {in_working(count)}" * (count != 1)
        for count, swing in swings
    )
    total = sum(count * swing for count, swing in swings)
    divisor = imps.cross_divisor(others.size + 1, rules)
    points = Fraction(total, divisor)
    division = f"{signed_in_working(total)} ÷ {divisor} = {signed_in_working(points)}"
    ending = {
        CrossImps.COMPARISONS: f"That is {division}",
        CrossImps.SCORES: f"Over the board’s {counted(divisor, 'score')}, that is {division}",
        CrossImps.SUM: f"They add up to {signed_in_working(total)}",
    }[rules.cross_imps]
    scored = with_unit(terms, "IMPs") if others.size == 1 else f"{terms} IMPs"
    return (
        points,
        f"Against the other results, {signed_in_working(score)} scores {scored}. {ending}",
    )
