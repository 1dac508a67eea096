"""What a change would do, as the difference between two sets of results."""

from dataclasses import dataclass, field
from fractions import Fraction

from scoring.bridge.facts import Figures, Line
from scoring.bridge.figures import short
from scoring.bridge.matches import Match, MatchState
from scoring.bridge.ranking import Standing
from scoring.bridge.results import Results


@dataclass(frozen=True)
class LineState:
    pairs: str
    words: str
    points: tuple[Fraction | None, ...]


@dataclass(frozen=True)
class LineEffect:
    board: int
    before: LineState | None
    after: LineState | None

    @property
    def points(self) -> list[tuple[Fraction | None, Fraction | None]]:
        """For each side, before and after."""
        was, now = (state.points if state else (None, None) for state in (self.before, self.after))
        return list(zip(was, now, strict=True))

    @property
    def is_knock_on(self) -> bool:
        """Nothing about the line changes but its points."""
        if self.before is None or self.after is None:
            return False
        return (self.before.pairs, self.before.words) == (self.after.pairs, self.after.words)


@dataclass(frozen=True)
class MatchSummary:
    """Its figures are in the order of its sides' numbers."""

    score: str = ""  # in IMPs, or in percentages
    points: str = ""
    note: str = ""


@dataclass(frozen=True)
class MatchEffect:
    label: str
    before: MatchSummary
    after: MatchSummary


@dataclass(frozen=True)
class PairEffect:
    """Or any other entrant's."""

    label: str
    names: str
    before: Standing | None
    after: Standing | None
    old_label: str = ""  # if it is renumbered


@dataclass(frozen=True)
class Effect:
    lines: list[LineEffect]
    pairs: list[PairEffect]
    blank_lines_added: int
    blank_lines_removed: int
    blank_lines_reseated: list[str]
    new_winners: int | None
    matches: list[MatchEffect] = field(default_factory=list)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def substance(self) -> tuple[object, ...]:
        """What is done, without the points and places, which move with every score typed."""
        lines = [
            (line.board, [each and (each.pairs, each.words) for each in (line.before, line.after)])
            for line in self.lines
            if not line.is_knock_on
        ]
        penalties = [
            (pair.label, pair.before.penalty)
            for pair in self.pairs
            if pair.before and pair.after and pair.before.penalty != pair.after.penalty
        ]
        blanks = self.blank_lines_added, self.blank_lines_removed, self.blank_lines_reseated
        return sorted(lines, key=repr), sorted(penalties), blanks, self.new_winners


def effect_of(before: Results, after: Results) -> Effect:
    was, now = _states(before), _states(after)
    lines = [
        LineEffect((now.get(id_) or was[id_])[0], old and old[1], new and new[1])
        for id_ in {**was, **now}
        if (old := was.get(id_)) != (new := now.get(id_))
    ]
    touched = {line.board for line in lines if not line.is_knock_on}
    # A new top moves every figure in the session, and the pairs' totals say that better.
    lines = [line for line in lines if line.board in touched or not touched]
    lines.sort(key=lambda line: line.board)

    blank_before, blank_after = (
        {line.id for line in results.facts.lines if line.is_blank} for results in (before, after)
    )
    winners = after.facts.rules.winners
    return Effect(
        lines=lines,
        pairs=_pair_effects(before, after),
        blank_lines_added=len(blank_after - blank_before),
        blank_lines_removed=len(blank_before - blank_after - now.keys()),
        blank_lines_reseated=_reseated_blanks(before, after),
        new_winners=winners if winners != before.facts.rules.winners else None,
        matches=_match_effects(before, after),
    )


def match_title(match: Match, results: Results) -> str:
    """With its sides in the order of their numbers, which no swap of seats can change."""
    words = results.facts.match_words(match.round, sorted(match.sides))
    return words + ", a bye" * (match.state is MatchState.BYE)


def match_summary(match: Match) -> MatchSummary:
    def in_order(figures: Figures | None, unit: str = "") -> str:
        if not figures:
            return ""
        by_side = sorted(zip(match.sides, figures, strict=True))
        texts = [short(figure).replace("-", "−") for _, figure in by_side]
        return (" to " if min(figures) < 0 else "–").join(texts) + unit

    score = in_order(match.percents, "%") or in_order(match.imps or match.net, " IMPs")
    if match.imps and match.net and sum(match.net):
        score += f", net {in_order(match.net)}"
    return MatchSummary(score, in_order(match.points), match.note)


def _match_effects(before: Results, after: Results) -> list[MatchEffect]:
    was, now = (
        {match_title(match, results): match_summary(match) for match in results.matches}
        for results in (before, after)
    )
    unplayed = MatchSummary()
    return [
        MatchEffect(title, old, new)
        for title in {**now, **was}
        if (old := was.get(title, unplayed)) != (new := now.get(title, unplayed))
    ]


def _reseated_blanks(before: Results, after: Results) -> list[str]:
    was, label = {line.id: line for line in before.facts.lines}, after.facts.seat_label
    return [
        f"board {line.board}, {label(line.ns)} v {label(line.ew)}"
        for line in after.facts.lines
        if line.is_blank and (old := was.get(line.id)) and (old.ns, old.ew) == (line.ew, line.ns)
    ]


def _states(results: Results) -> dict[int | None, tuple[int, LineState]]:
    facts = results.facts
    points = facts.rules.event.kind.line_points(results)

    def state(line: Line) -> LineState:
        words = str(line.result)
        if line.ruling:
            words = line.ruling.words + f" (table: {words})" * (line.result.score is not None)
        pairs = f"{facts.seat_label(line.ns)} v {facts.seat_label(line.ew)}"
        return LineState(pairs, words, points.get(line.id, (None, None)))

    in_order = sorted(facts.lines, key=lambda line: line.ns.order)
    return {line.id: (line.board, state(line)) for line in in_order if not line.is_blank}


def _pair_effects(before: Results, after: Results) -> list[PairEffect]:
    def by_id(results: Results) -> dict[int | None, tuple[str, str, Standing]]:
        facts = results.facts
        return {
            pair.id: (facts.label(pair.key), pair.name or pair.names, standing)
            for standing in results.standings
            for pair in [facts.entrant_by_key[standing.pair]]
        }

    def shown(standing: Standing | None) -> object:
        if standing is None:
            return None
        figure = standing.total if standing.maximum is None else standing.percent
        return figure, standing.place, standing.tied

    was, now = by_id(before), by_id(after)
    effects = [
        PairEffect(
            *(now.get(id_) or was[id_])[:2],
            was[id_][2] if id_ in was else None,
            now[id_][2] if id_ in now else None,
            was[id_][0] if id_ in was and id_ in now and was[id_][0] != now[id_][0] else "",
        )
        for id_ in {**now, **was}
    ]
    return [
        effect
        for effect in effects
        if effect.old_label or shown(effect.before) != shown(effect.after)
    ]
