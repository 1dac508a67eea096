"""When a session pays no masterpoints, whatever its places would earn."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from scoring.bridge.facts import BoardPlan, Line, SessionFacts
from scoring.bridge.grouped import grouped
from scoring.bridge.national.charge_codes import SUPERVISED
from scoring.bridge.results import Results
from scoring.bridge.section_groups import Group, group_words

SHARE_TO_PLAY = Fraction(70, 100)


def with_awards_withheld(results: Results) -> Results:
    facts = results.facts
    if facts.rules.charge_code == SUPERVISED:
        unpaid = set(facts.sections)
    elif facts.rules.needs_seventy_percent and results.awards_masterpoints:
        unpaid = {letter for group in _short_groups(facts) for letter in group}
    else:
        return results
    standings = (
        replace(each, masterpoints=0) if each.masterpoints and each.pair.section in unpaid else each
        for each in results.standings
    )
    return replace(results, standings=tuple(standings))


def withheld_beside(results: Results) -> Results | None:
    """For results whose facts have only some of the lines. None if it takes them all to tell."""
    facts = results.facts
    if facts.needs_every_line and results.awards_masterpoints:
        if facts.board_plans:
            return None
        # No more boards are in use than exist, and no fewer are scheduled than have been played.
        sections = grouped(results.standings, lambda each: each.pair.section).values()
        played = min(max(each.boards for each in section) for section in sections)
        return results if played >= SHARE_TO_PLAY * len(facts.boards) else None
    return with_awards_withheld(results)


def awards_note(results: Results) -> str:
    """Names the scale, or says why it pays nothing."""
    facts, rules = results.facts, results.facts.rules
    short = _short_groups(facts) if rules.needs_seventy_percent else {}
    unpaid = {letter for group in short for letter in group}
    others = [each for each in results.standings if each.pair.section not in unpaid]
    note = rules.event.kind.masterpoint_note(others, rules)
    if rules.charge_code == SUPERVISED and (note or rules.match_win_award):
        return f"No masterpoints: charge code {SUPERVISED} is for supervised play."
    if not short:
        return note
    whys = [
        f"No masterpoints{f' in {group_words(group)}' * (len(facts.sections) > len(group))}: "
        f"pairs are scheduled to play {plan.each_plays} of the {len(plan.in_use)} boards in use, "
        "and the EBU requires 70%."
        for group, plan in short.items()
    ]
    return " ".join([note, *whys] if others else whys)


def _short_groups(facts: SessionFacts) -> dict[Group, BoardPlan]:
    """Sections that are ranked together are one event, and stand or fall together."""
    plans = dict(facts.board_plans)
    if not plans.keys() >= set(facts.sections):
        for letter, lines in grouped(facts.lines, lambda line: line.ns.section).items():
            plans.setdefault(letter, _plan_of(lines))
    short = {}
    for group in facts.rules.ranked_together(facts.sections):
        if own := [plans[letter] for letter in group if letter in plans]:
            in_use = frozenset[int]().union(*(plan.in_use for plan in own))
            each_plays = min(plan.each_plays for plan in own)
            if each_plays < SHARE_TO_PLAY * len(in_use):
                short[group] = BoardPlan(each_plays, in_use)
    return short


def _plan_of(lines: Sequence[Line]) -> BoardPlan:
    """With no movement. The fullest card stands for those of pairs that sat out."""
    in_rounds = grouped((line for line in lines if line.round), lambda line: line.round)
    by_rounds = sum(map(_fullest_card, in_rounds.values()))
    return BoardPlan(max(by_rounds, _fullest_card(lines)), frozenset(ln.board for ln in lines))


def _fullest_card(lines: Iterable[Line]) -> int:
    seats = {(pair, line.board) for line in lines for pair in (line.ns, line.ew)}
    return max(map(len, grouped(seats, lambda seat: seat[0]).values()))
