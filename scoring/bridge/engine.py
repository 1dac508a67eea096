"""The one engine: a pure function from a session's facts and rules to its results."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from scoring.bridge.board_scoring import Working, score_artificial, score_board
from scoring.bridge.facts import Line, PairFacts, PairKey, PairLine, SessionFacts
from scoring.bridge.masterpoints import with_masterpoints
from scoring.bridge.matchpoints import top_for
from scoring.bridge.ranking import ONE_LIST, Card, rank
from scoring.bridge.results import Results, ScoredLine
from scoring.bridge.rulings import Artificial
from scoring.bridge.seats import Side
from scoring.bridge.section_groups import group_name

Workings = dict[PairKey, dict[int, Working]]  # by pair, then by board

_NOTHING = Working(Fraction(0))


class Tally(NamedTuple):
    boards: int = 0
    points: Fraction = Fraction(0)
    maximum: int = 0


class Rest(NamedTuple):
    """All that some of a session's lines need to know of the session as a whole."""

    most_results: Mapping[str, int]  # by section
    list_names: Mapping[PairKey, str]
    tallies: Mapping[PairKey, Tally]  # of the real results on the other lines


_NO_TALLY = Tally()


def score_session(facts: SessionFacts) -> Results:
    facts.check()
    return score_beside(facts, _whole(facts))


def _whole(facts: SessionFacts) -> Rest:
    most = {section: field.most_results for section, field in facts.field_by_section.items()}
    return Rest(most, _list_names(facts), {})


def score_beside(facts: SessionFacts, rest: Rest) -> Results:
    workings = work_out(facts, rest)
    lines = []
    for board, counted in facts.counted_by_board.items():
        for line in counted:
            ns, ew = workings[line.ns].get(board, _NOTHING), workings[line.ew].get(board, _NOTHING)
            if line.ruling:  # an unscored side's pair may have its own line on this board
                ns = ns if line.counts_for(Side.NS) else _NOTHING
                ew = ew if line.counts_for(Side.EW) else _NOTHING
            lines.append(ScoredLine(line, ns.points, ew.points, ns.top, ew.top, ns.datum))
    cards = [_card(pair, workings[pair.key], facts, rest) for pair in facts.pairs]
    standings = with_masterpoints(rank(cards, facts.rules), facts.rules.masterpoints, facts.rules)
    return Results(facts, tuple(lines), standings)


def work_out(facts: SessionFacts, rest: Rest | None = None) -> Workings:
    """Every pair's points on every board, with how they were reached."""
    rest = rest or _whole(facts)
    workings: Workings = {pair.key: {} for pair in facts.pairs}
    artificial: list[tuple[Line, Side, int]] = []
    for field, board, lines in facts.comparisons():
        directions = score_board(lines, rest.most_results[field.sections[0]], facts.rules)
        seated = [line.ns for line in lines], [line.ew for line in lines]
        for side, pairs, scored in zip(Side, seated, directions, strict=True):
            for line, pair, working in zip(lines, pairs, scored, strict=True):
                if working is not None:
                    workings[pair][board] = working
                elif line.counts_for(side):
                    artificial.append((line, side, len(lines) - scored.count(None)))

    # Taken before any award is added, so that one average never feeds another.
    awarded_pairs = {line.pair(side) for line, side, _ in artificial}
    form = {
        pair: _form(_tally(pair, workings[pair], rest), facts.rules.at_imps)
        for pair in awarded_pairs
    }
    for line, side, real_results in artificial:
        award = line.ruling and line.ruling.award(side)
        assert isinstance(award, Artificial)
        pair, most = line.pair(side), rest.most_results[line.ns.section]
        workings[pair][line.board] = score_artificial(
            award.percent, form[pair], real_results, most, facts.rules
        )
    return workings


def _sum(values: Iterable[Fraction]) -> Fraction:
    """Reducing once, at the end, is several times quicker than `sum`."""
    ratios = list(map(Fraction.as_integer_ratio, values))
    common = lcm(*{bottom for _, bottom in ratios})
    return Fraction(sum([top * (common // bottom) for top, bottom in ratios]), common)


def _tally(pair: PairKey, boards: dict[int, Working], rest: Rest) -> Tally:
    played, others = boards.values(), rest.tallies.get(pair, _NO_TALLY)
    return Tally(
        others.boards + len(boards),
        _sum([others.points, *[board.points for board in played]]),
        others.maximum + sum([board.top or 0 for board in played]),
    )


def _form(tally: Tally, at_imps: bool) -> Fraction | None:
    """A pair's percentage, or at IMPs its mean for a board."""
    if at_imps:
        return tally.points / tally.boards if tally.boards else None
    return tally.points * 100 / tally.maximum if tally.maximum else None


def _card(pair: PairFacts, boards: dict[int, Working], facts: SessionFacts, rest: Rest) -> Card:
    at_imps = facts.rules.at_imps
    top = top_for(rest.most_results[pair.key.section], facts.rules)
    penalty = _sum(
        fine.imps if at_imps else fine.percent_of_top * top / 100 for fine in pair.penalties
    )
    played, points, maximum = _tally(pair.key, boards, rest)
    return Card(
        pair=pair.key,
        boards=played,
        points=points - penalty,
        maximum=None if at_imps else maximum,
        penalty=penalty,
        list_name=rest.list_names[pair.key],
        ranked=pair.ranked,
        factored_with=facts.factored_with[pair.key.section],
    )


def _list_names(facts: SessionFacts) -> dict[PairKey, str]:
    rules = facts.rules
    directions = directions_of(facts) if rules.winners == 2 else {}
    groups = rules.ranked_together(facts.sections)
    prefixes: dict[str, str] = {}
    divided: set[str] = set()
    for group in groups:
        prefixes |= dict.fromkeys(group, f"{group_name(group)} " * (len(groups) > 1))
        if directions and rules.sections_with_one_list.isdisjoint(group):
            divided.update(group)
    return {
        key: prefixes[key.section] + (directions[key] if key.section in divided else ONE_LIST)
        for key in facts.pair_by_key
    }


def directions_of(facts: SessionFacts) -> dict[PairKey, Side]:
    """Each pair's nominal direction: as given, or else the way it mostly sat."""
    sat_ns = Counter(line.ns for line in facts.lines)
    sat_ew = Counter(line.ew for line in facts.lines)

    def direction(key: PairKey) -> Side:
        if key.line is not PairLine.ALL:
            return Side(key.line)
        return Side.EW if sat_ew[key] > sat_ns[key] else Side.NS

    return {pair.key: pair.direction or direction(pair.key) for pair in facts.pairs}
