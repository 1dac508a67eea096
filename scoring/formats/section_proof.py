"""Which sections were one field, in a format that does not say: its published figures show it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairKey, SessionFacts
from scoring.bridge.section_groups import Group
from scoring.formats.contents import Published
from scoring.formats.proof import Proof, prove

MOST_SECTIONS_REGROUPED = 5  # they can be grouped in 52 ways; more are tried only all apart

Places = Mapping[PairKey, int | None]


def grouped_as_published(
    facts: SessionFacts,
    published: Published,
    places: Places,
    warnings: list[str],
    proof_of: Callable[[SessionFacts], Proof] | None = None,
) -> SessionFacts:
    """The sections stay one field, unless the figures fit only some other way."""

    def misses(trial: SessionFacts) -> int:
        proof = proof_of(trial) if proof_of else prove(trial, published, search=True)
        return len(proof.differences)

    if len(facts.sections) < 2 or not published:
        return facts
    facts.check()
    as_one = misses(facts)
    if 2 * as_one <= len(published):
        return facts
    apart: list[Group] = [(letter,) for letter in facts.sections]
    ways = _ways(facts.sections) if len(apart) <= MOST_SECTIONS_REGROUPED else [apart]
    nearest: list[Group] = min(
        ways, key=lambda fields: _distance(_scored_in(facts, fields), published)
    )
    for fields in [nearest, apart] if len(nearest) < len(apart) else [apart]:
        # A mistyped figure or two must not hide how the rest were scored.
        if len(fields) > 1 and 4 * misses(_scored_in(facts, fields)) < as_one:
            return scored_in_fields(facts, fields, places, warnings)
    return facts


def scored_in_fields(
    facts: SessionFacts, fields: Sequence[Group], places: Places, warnings: list[str]
) -> SessionFacts:
    """Each field has its own ranking too, unless the file's places show another."""

    def places_missed(trial: SessionFacts) -> int:
        ours = score_session(trial).standing_of
        return sum(ours[pair].place != place for pair, place in places.items() if place)

    own_lists = replace(facts, rules=facts.rules.with_groups(fields, fields))
    grouped = min(own_lists, _scored_in(facts, fields), key=places_missed)
    warnings.append(f"The file’s figures are not those of one field. {grouped.grouping_words}")
    return grouped


def _scored_in(facts: SessionFacts, fields: Sequence[Group]) -> SessionFacts:
    ranked = facts.rules.ranked_together(facts.sections)
    return replace(facts, rules=facts.rules.with_groups(fields, ranked))


def _distance(facts: SessionFacts, published: Published) -> float:
    ours = {s.pair: s.score for s in score_session(facts).standings}
    return sum(abs(float(ours.get(pair) or 0) - float(due)) for pair, due in published.items())


def _ways(sections: Sequence[str]) -> Iterator[list[Group]]:
    if not sections:
        yield []
        return
    *earlier, last = sections
    for groups in _ways(earlier):
        yield [*groups, (last,)]
        for joined in groups:
            yield [(*group, last) if group is joined else group for group in groups]
