"""The other rules under which another program may have scored a session."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from scoring.bridge.facts import SessionFacts
from scoring.bridge.rules import (
    MOST_DATUM_DROPS,
    PRESETS,
    BoardRounding,
    CrossImps,
    Datum,
    Factoring,
    Method,
    Percentages,
    Rules,
)

_EITHER = (False, True)


def for_totals(facts: SessionFacts) -> list[Rules]:
    """Fewest changes first. Only choices that can change a figure of this session are varied."""
    varied = _imp_totals(facts) if facts.rules.at_imps else _percentages(facts)
    return _nearest_first(facts.rules, varied)


def for_lines(facts: SessionFacts) -> list[Rules]:
    """Those that change a line's points by more than its rounding."""
    start = facts.rules
    if start.at_imps:
        return _nearest_first(start, _imp_boards(facts))
    varied = (
        replace(start, factoring=factoring, fixed_averages=fixed)
        for factoring, fixed in product(Factoring, _EITHER)
    )
    return _nearest_first(start, varied)


def _nearest_first(start: Rules, varied: Iterable[Rules]) -> list[Rules]:
    original = start.as_dict().items()
    return sorted(
        dict.fromkeys([start, *varied]), key=lambda rules: len(rules.as_dict().items() - original)
    )


def _percentages(facts: SessionFacts) -> list[Rules]:
    start = facts.rules
    ruled = any(line.ruling for line in facts.lines)
    short = any(len(lines) < field.most_results for field, _, lines in facts.comparisons())
    uneven = ruled or short or any(line.foul_group for line in facts.lines)
    varied = [
        replace(base, factoring=factoring, round_boards=rounding, fixed_averages=fix, percentages=p)
        for base in (start, start.with_preset("standard"))
        for factoring, rounding, fix, p in product(
            Factoring if uneven else [base.factoring],
            BoardRounding if uneven else [base.round_boards],
            _EITHER if ruled else [base.fixed_averages],
            (base.percentages, Percentages.CUT_OFF),
        )
    ]
    return [*varied, *map(start.with_preset, PRESETS)]


def _imp_totals(facts: SessionFacts) -> list[Rules]:
    start = facts.rules
    fractional = start.method is Method.CROSS_IMPS or any(line.ruling for line in facts.lines)
    fined = any(pair.penalties for pair in facts.pairs)
    return [
        replace(
            rules,
            percentages=Percentages.ROUNDED,
            round_boards=rounding,
            imps_per_board=per_board,
            factor_imp_penalties=factored,
        )
        for rules, rounding, per_board, factored in product(
            _imp_boards(facts),
            BoardRounding if fractional else [start.round_boards],
            _EITHER,
            _EITHER if fined else [start.factor_imp_penalties],
        )
    ]


def _imp_boards(facts: SessionFacts) -> list[Rules]:
    start = facts.rules
    if start.method is Method.CROSS_IMPS:
        varied = [replace(start, cross_imps=divisor) for divisor in CrossImps]
    else:
        most = min((facts.most_results - 1) // 2, MOST_DATUM_DROPS)
        varied = [
            replace(start, datum=Datum.MEAN, datum_drops=drops, datum_keeps=keeps)
            for drops in range(max(most, 1) + 1)
            for keeps in (2, 1)
        ]
        varied.append(replace(start, datum=Datum.MEDIAN))
    if not any(line.ruling for line in facts.lines):
        return varied
    return varied + [
        replace(rules, fixed_averages=False, fixed_imp_averages=fixed)
        for rules, fixed in product(varied, _EITHER)
    ]
