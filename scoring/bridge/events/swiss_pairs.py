"""Swiss pairs: each board is compared across the room, and each match earns victory points."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from scoring.bridge.events.base import Kind, ScorePairs
from scoring.bridge.facts import PairPenalty, SessionFacts
from scoring.bridge.grouped import grouped
from scoring.bridge.match_standings import rank_on_matches
from scoring.bridge.refusal import Refusal, naming
from scoring.bridge.results import Results, ScoredLine
from scoring.bridge.rules import Method, Rules
from scoring.bridge.seats import Side
from scoring.bridge.swiss.byes import with_byes
from scoring.bridge.swiss.deals import Deals
from scoring.bridge.swiss.pair_matches import bye_points, pair_matches, scale_of
from scoring.bridge.victory_points.scale import NO_SCALE


class SwissPairs(Kind):
    words, title = "a Swiss pairs event", "Swiss pairs"
    has_matches = is_swiss = True

    def check(self, facts: SessionFacts) -> None:
        for number, lines in grouped(facts.lines, lambda line: line.round).items():
            if number is None:
                line = lines[0]
                raise Refusal(
                    f"A Swiss needs the round of each result, and board {line.board}, "
                    f"{facts.label(line.ns)} v {facts.label(line.ew)} has none."
                )
            with naming(f"Round {number}"):
                super().check(replace(facts, lines=tuple(lines)))

    def score(self, facts: SessionFacts, score_pairs: ScorePairs) -> Results:
        lines = _compared(facts, score_pairs)
        matches = with_byes(facts, list(pair_matches(facts, lines)), bye_points(facts.rules))
        played = Counter(
            each.line.pair(side) for each in lines for side in Side if each.line.counts_for(side)
        )

        def fine(penalty: PairPenalty) -> Fraction:
            if scale_of(facts.rules) != NO_SCALE:
                return penalty.victory_points
            if facts.rules.at_imps:
                return penalty.imps
            return penalty.percent_of_top / max([1, *(match.length for match in matches)])

        return Results(facts, lines, rank_on_matches(facts, matches, played, fine), tuple(matches))

    def fitted(self, rules: Rules, chosen: Method | None) -> Rules:
        return replace(rules, winners=1)

    def check_rules(self, rules: Rules) -> None:
        scale = scale_of(rules)
        (scale.for_imps if rules.at_imps else scale.for_percent)(0, 1)

    def rules_words(self, rules: Rules) -> str:
        scale = scale_of(rules)
        ranked = "the matches added up" if scale == NO_SCALE else f"victory points on {scale.words}"
        return f"Swiss pairs, with {ranked}. {rules.scoring.rules_words}"

    def ranks_on_net_imps(self, rules: Rules) -> bool:
        return rules.at_imps and scale_of(rules) == NO_SCALE

    def penalty_field(self, rules: Rules) -> str:
        return rules.scoring.penalty_field if scale_of(rules) == NO_SCALE else "victory_points"

    def heading(self, rules: Rules) -> str:
        if scale_of(rules) != NO_SCALE:
            return "VPs"
        return rules.scoring.heading if rules.at_imps else "Points"


def _compared(facts: SessionFacts, score_pairs: ScorePairs) -> tuple[ScoredLine, ...]:
    deals = Deals(facts.lines)
    if not deals.are_fresh:
        return score_pairs(facts).lines
    apart = score_pairs(replace(facts, lines=tuple(map(deals.apart, facts.lines))))
    return tuple(each._replace(line=deals.as_played(each.line)) for each in apart.lines)
