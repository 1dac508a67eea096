"""Why a team got what it did on a board, and from a match."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from scoring.bridge.comparison import outcomes_of
from scoring.bridge.facts import SessionFacts
from scoring.bridge.figures import Number, counted, rounded, with_unit
from scoring.bridge.figures import in_working as _n
from scoring.bridge.figures import signed_in_working as _signed
from scoring.bridge.imps import band_words, imps
from scoring.bridge.matches import Match, MatchBoard
from scoring.bridge.rulings import UNSCORED, Artificial, award_words
from scoring.bridge.teams.board import NEEDS_A_RULING, Seating, compare, seating_of
from scoring.bridge.teams.match import MatchScoring
from scoring.bridge.victory_points.scale import NO_SCALE, VpScale
from scoring.bridge.weights import weight_text

Names = Sequence[str]  # of a match's sides


def explain_teams_board(
    facts: SessionFacts, match: Match, board: MatchBoard, at: int, name: str
) -> list[str]:
    """For the side at `at` in the match."""
    sentences = _board(facts, match, board, at, name)
    if match.points and (match.is_void or (match.fixture and match.fixture.points)):
        sentences.append("The match’s points were awarded, so this board plays no part in them.")
    return sentences


def _board(facts: SessionFacts, match: Match, board: MatchBoard, at: int, name: str) -> list[str]:
    if board.imps is None or board.points is None:
        fault = compare(board.lines, match.sides, facts)[1] or "was not played"
        if match.points:
            fault = fault.removesuffix(NEEDS_A_RULING).removesuffix(" yet")
        return [f"Board {board.number} {fault}, so it counts for neither team."]
    scoring, seating = MatchScoring(facts.rules), seating_of(match.sides[at], board.lines, facts)
    earned = [_imps(board.imps[at])] * scoring.pays_imps
    earned += [counted(board.points[at], "point")] * scoring.pays_boards
    worth = " and ".join(earned)
    awards = [line.ruling.award(side) for line, side in seating if line.ruling and line.counts]
    if given := {award.percent: award for award in awards if isinstance(award, Artificial)}:
        lower = " That is the lower of its awards at the two tables." * (len(given) > 1)
        return [
            f"The director gave {name} {award_words(given[min(given)])}.{lower}",
            f"At teams an artificial score settles the whole board (Law 86). It is worth {worth}.",
        ]
    if UNSCORED in awards:
        return [f"The director ruled that this board is not scored for {name}."]
    sentences = list(_played(seating, name, scoring))
    if any(len(outcomes_of(ln.result.score, ln.ruling, side)) > 1 for ln, side in seating):
        sentences.append(f"Each result counts for its share (Law 86), which makes {worth}.")
    return sentences


def _played(seating: Seating, name: str, scoring: MatchScoring) -> Iterator[str]:
    outcomes = [outcomes_of(line.result.score, line.ruling, side) for line, side in seating]
    for (line, side), own in zip(seating, outcomes, strict=True):
        scores = " and ".join(
            f"{weight_text(weight)} of " * (weight != 1) + _signed(score) for weight, score in own
        )
        verb = "was assigned" if line.ruling else "scored"
        yield f"Sitting {side.words}, {name} {verb} {scores}."
    for (weight, score), (other_weight, other) in product(*outcomes):
        gap, share = score + other, weight * other_weight
        lead = "Together" if share == 1 else f"For {weight_text(share)} of the board"
        yield f"{lead}: {_signed(score)} {'−' if other < 0 else '+'} {abs(other)} = {_signed(gap)}."
        if scoring.pays_imps:
            yield f"On the IMP table a gap of {band_words(gap)} is worth {_imps(imps(gap))}."
        if scoring.pays_boards:
            halves = (gap > 0) + (gap >= 0)
            how = ["A minus loses", "A level total ties", "Any plus wins"][halves]
            points = Fraction(halves * scoring.rules.points_per_win, 2)
            yield f"{how} the board, for {counted(points, 'point')}."


def explain_teams_match(facts: SessionFacts, match: Match, names: Names) -> list[str]:
    """For one that was scored from its boards or its IMP totals."""
    scoring, sentences = MatchScoring(facts.rules), []
    if match.is_void:
        blamed = [
            name for name, side in zip(names, match.sides, strict=True) if side in _blamed(match)
        ]
        worth = " That is +3 or −3 IMPs a board." * scoring.pays_imps
        sentences.append(
            "Under half of the match could be scored, so its boards are set aside. On half of "
            "them, rounded up, a side gets average-plus, or average-minus if it was at fault."
            f"{worth} The director found {' and '.join(blamed) or 'neither side'} at fault."
        )
    for_boards = [Fraction(0), Fraction(0)]
    for_imps = [
        scoring.scale.for_imps(net, match.length or None, half=match.is_half)
        if scoring.pays_imps
        else 0
        for net in match.net or ()
    ]
    if scoring.pays_boards:
        for_boards = [
            points - part for points, part in zip(match.points or (), for_imps, strict=True)
        ]
        win = facts.rules.points_per_win
        sentences.append(
            f"A board is worth {_n(win)} for a win and {_n(Fraction(win, 2))} for a tie. "
            f"The boards give {each_side(names, for_boards)}."
        )
    if scoring.pays_imps:
        sentences += _margin(match, names)
        sentences += explain_scale(scoring.scale, match, names, for_imps)
    if scoring.pays_boards and scoring.pays_imps:
        sentences += [
            f"In all, for {name}: {_n(one)} + {_n(other)} = {_n(one + other)}."
            for name, one, other in zip(names, for_boards, for_imps, strict=True)
        ]
    return sentences


def _blamed(match: Match) -> Sequence[object]:
    return (match.fixture and match.fixture.at_fault) or ()


def _margin(match: Match, names: Names) -> Iterator[str]:
    nets, gains = match.net or (), match.imps or ()
    if lead := match.fixture and match.fixture.carry_over:
        yield f"{names[lead < 0]} began {counted(abs(lead), 'IMP')} ahead, which is counted in."
    if sum(nets):
        margins = " and ".join(
            f"{_signed(net)} for {n}" for n, net in zip(names, nets, strict=True)
        )
        yield f"After a ruling the IMPs do not cancel, so the margins differ: {margins}."
        return
    at = nets[0] < 0
    more, fewer = gains[at], gains[not at]
    if more == fewer:
        yield f"Each side gained {counted(more, 'IMP')}, so the margin is 0."
    else:
        yield (
            f"{names[at]} gained {counted(more, 'IMP')} and lost {_n(fewer)}. "
            f"The margin: {_n(more)} − {_n(fewer)} = {_n(more - fewer)}."
        )


def explain_scale(
    scale: VpScale, match: Match, names: Names, points: Sequence[Number]
) -> Iterator[str]:
    if scale == NO_SCALE:
        yield "There are no victory points: each side keeps that figure."
        return
    if match.net and any(net != rounded(net) for net in match.net):
        whole = sorted({abs(rounded(net)) for net in match.net})
        yield f"A margin is rounded to whole IMPs: {' and '.join(map(_n, whole))}."
    if match.is_half:
        yield "This is half a match, in a triangle, so it shares out half the victory points."
    length = f" for {counted(match.length, 'board')}" * scale.needs_boards
    words = "the table for half matches" if match.is_half and scale.needs_boards else scale.words
    yield f"On {words}{length}, that gives {each_side(names, points, 'VPs')}."


def each_side(names: Names, figures: Sequence[Number], unit: str = "") -> str:
    """Each figure leads, since it would run into a name like “Team 2”."""
    first, second = map(_n, figures)
    return f"{with_unit(first, unit).strip()} to {names[0]} and {second} to {names[1]}"


def _imps(net: Number) -> str:
    return with_unit(_signed(net), "IMPs")
