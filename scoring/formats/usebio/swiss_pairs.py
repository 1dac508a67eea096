"""The matches of a Swiss pairs event."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from scoring.bridge.facts import Fixture, Line, PairFacts, PairKey, PairPenalty
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Side
from scoring.formats.contents import PublishedMatch
from scoring.formats.numerals import whole_number
from scoring.formats.pair_cells import is_nobody
from scoring.formats.usebio.document import Node
from scoring.formats.usebio.matches import Matches, board_span, printed
from scoring.formats.usebio.pairs import PAIR_TAGS, Roster, parse_mention
from scoring.formats.usebio.published import adjustment

_POINTS = (("NS_VICTORY_POINTS", "EW_VICTORY_POINTS"), ("NS_SCORE", "EW_SCORE"))


def seat_lines_as_their_matches(event: Node) -> None:
    """Adds to the tree the pairs of each line that leaves them to its MATCH."""
    for match in event.descendants("MATCH"):
        pairs = [child for child in match.children if child.tag in PAIR_TAGS]
        for line in match.descendants("TRAVELLER_LINE"):
            if not any(child.text for child in line.children if child.tag in PAIR_TAGS):
                if not pairs:
                    raise Refusal(
                        f"Line {line.line}: Neither this line nor its MATCH names a pair."
                    )
                line.children += pairs


def read_swiss_matches(
    event: Node, roster: Roster, found: Sequence[tuple[Line, Node]], warnings: list[str]
) -> tuple[list[Line], list[Fixture], list[PublishedMatch]]:
    """The lines come back in the same order, with their rounds."""
    line_of = {node: line for line, node in found}
    inside = {node for each in event.descendants("MATCH") for node in _travellers(each)}
    outside = defaultdict(list)
    for line, node in found:
        if node not in inside:
            outside[frozenset((line.ns, line.ew))].append(node)
    matches = Matches(event)
    rounds: dict[Node, int] = {}
    fixtures: dict[tuple[int, frozenset[PairKey]], Fixture] = {}
    published = []
    for section, match in matches:
        own = [node for node in _travellers(match) if node in line_of]
        with match.place():
            sides = _sides(match, section, roster, [line_of[node] for node in own])
            span = board_span(match)
        if not sides:
            continue
        own += [
            node for node in outside[frozenset(sides)] if not span or line_of[node].board in span
        ]
        number = matches.round_of(match, sides)
        rounds |= dict.fromkeys(own, number)
        if (number, frozenset(sides)) in fixtures:
            continue
        fixture = Fixture(number, sides, matches.length_of(match))
        first, second = printed(match, warnings, *_POINTS)
        if len(sides) == 1:
            award = second if is_nobody(match["NS_PAIR_NUMBER"]) else first
            fixture = replace(fixture, points=None if award is None else (Fraction(award),))
        elif first is not None and second is not None and (first or second):
            published.append(PublishedMatch(number, (sides[0], sides[1]), (first, second)))
            if not any(line_of[node].counts for node in own):
                fixture = replace(fixture, points=(Fraction(first), Fraction(second)))
        fixtures[number, frozenset(sides)] = fixture
    lines = [line._replace(round=rounds.get(node) or _own_round(node)) for line, node in found]
    return lines, list(fixtures.values()), published


def with_fine(pair: PairFacts, node: Node | None, warnings: list[str]) -> PairFacts:
    """An ADJUSTMENT is in the victory points that it is ranked by."""
    if not node or not (amount := adjustment(node, warnings)):
        return pair
    fine = PairPenalty(Fraction(0), Fraction(0), "Adjustment", victory_points=-amount)
    return replace(pair, penalties=(*pair.penalties, fine))


def _travellers(match: Node) -> list[Node]:
    return list(match.descendants("TRAVELLER_LINE"))


def _own_round(line: Node) -> int | None:
    with line.place():
        return whole_number(line["ROUND_NUMBER"]) or None


def _sides(match: Node, section: str, roster: Roster, lines: list[Line]) -> tuple[PairKey, ...]:
    sides = tuple(
        roster.find(parse_mention(match[tag], section), side)
        for tag, side in zip(PAIR_TAGS, Side, strict=True)
        if not is_nobody(match[tag])
    )
    if lines and len(sides) < 2:
        sides = (lines[0].ns, lines[0].ew)
    if len(set(sides)) < len(sides):
        raise Refusal(f"Pair {sides[0].label()} cannot play against itself.")
    for line in lines:
        if {line.ns, line.ew} != set(sides):
            raise Refusal(
                f"This is the match of pairs {sides[0].label()} and {sides[1].label()}, but its "
                f"board {line.board} is between {line.ns.label()} and {line.ew.label()}."
            )
    return sides
