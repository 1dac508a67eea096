"""Why a match, or a night of matches, came to what it did."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from scoring.bridge.explanation import board_working
from scoring.bridge.facts import EntrantKey, Line
from scoring.bridge.figures import Number, counted, with_unit
from scoring.bridge.figures import in_working as _n
from scoring.bridge.figures import signed_in_working as _signed
from scoring.bridge.matches import Match, MatchState
from scoring.bridge.results import Results
from scoring.bridge.rules import Rules
from scoring.bridge.seats import Side
from scoring.bridge.swiss.deals import Deals
from scoring.bridge.swiss.pair_matches import scale_of
from scoring.bridge.teams.explanation import Names, each_side, explain_scale, explain_teams_match


def explain_match(results: Results, match: Match, names: Names) -> list[str]:
    rules = results.facts.rules
    if match.points is None:
        return [match.note or "This match has not been played, so it has no points."]
    is_given = bool(match.fixture and match.fixture.points)
    if match.state is MatchState.BYE:
        share = f", which is {rules.bye_percent}% of what a match shares out"
        is_usual = match.points[0] and not is_given
        return [f"This bye is worth {_in_unit(match.points[0], rules)}{share * bool(is_usual)}."]
    if is_given:
        awarded = each_side(names, match.points, rules.event.kind.unit(rules))
        return [f"This match’s points were given, and not worked out from its boards: {awarded}."]
    if rules.event.kind.has_teams:
        sentences = explain_teams_match(results.facts, match, names)
    else:
        sentences = [*_pairs_figures(match, names, rules)]
        sentences += explain_scale(scale_of(rules), match, names, match.points)
    return [match.note] * bool(match.note) + sentences


def _pairs_figures(match: Match, names: Names, rules: Rules) -> Iterator[str]:
    yield "Each board is compared with every other table that played it."
    figures = [f"{rules.show_percent(each)}%" for each in match.percents or ()]
    first, second = figures or [with_unit(_signed(each), "IMPs") for each in match.net or ()]
    yield f"Over this match’s boards, {names[0]} scored {first} and {names[1]} scored {second}."


def explain_swiss_board(results: Results, line: Line, side: Side) -> list[str]:
    """As at pairs, among the lines of the same deal."""
    deals = Deals(results.facts.lines)
    facts = replace(results.facts, lines=tuple(map(deals.apart, results.facts.lines)))
    lines = tuple(each._replace(line=deals.apart(each.line)) for each in results.lines)
    number = deals.apart(line).board
    return board_working(Results(facts, lines, ()), line.pair(side), number).sentences


def explain_match_total(results: Results, key: EntrantKey) -> list[str]:
    rules, entrant = results.facts.rules, results.facts.entrant_by_key[key]
    own = [match for match in results.matches if key in match.sides]
    won = [m.points_of(key) or 0 for m in own if m.state is MatchState.COMPLETE]
    byes = [m.points_of(key) or 0 for m in own if m.state is MatchState.BYE]
    total, sentences = Fraction(sum(won)), []
    if len(won) > 1:
        terms = " + ".join(map(_n, won)).replace("+ −", "− ")
        sentences.append(f"The {len(won)} matches add up: {terms} = {_n(total)}.")
    elif won:
        sentences.append(f"The one match gives {_in_unit(total, rules)}.")
    penalty = results.standing_of[key].penalty
    extras: list[tuple[str, Number]] = [
        ("A bye" if len(byes) == 1 else "The byes", sum(byes)),
        ("The carry-over", entrant.carry_over),
        ("A penalty" if penalty > 0 else "A bonus", -penalty),
    ]
    for words, amount in extras:
        if size := abs(Fraction(amount)):
            step = f"{_n(total)} {'+' if amount > 0 else '−'} {_n(size)}"
            total += amount
            sentences.append(f"{words}, of {_in_unit(size, rules)}: {step} = {_n(total)}.")
    if waiting := sum(match.points is None for match in own):
        matches = counted(waiting, "match")
        sentences.append(f"Nothing is counted for {matches}, unplayed or incomplete.")
    return sentences


def _in_unit(figure: Number, rules: Rules) -> str:
    return with_unit(_n(figure), rules.event.kind.unit(rules))
