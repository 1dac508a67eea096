"""Swiss teams: matches drawn a round at a time, with a bye or a triangle in an odd field."""

from collections import defaultdict
from dataclasses import replace

from scoring.bridge.events.teams import Teams
from scoring.bridge.facts import EntrantKey, SessionFacts
from scoring.bridge.matches import Match
from scoring.bridge.swiss.byes import with_byes
from scoring.bridge.teams.contests import Contest, contests_of, with_full_lengths
from scoring.bridge.teams.match import MatchScoring

Playing = dict[int, dict[EntrantKey, set[EntrantKey]]]  # by round, each team's opponents


class SwissTeams(Teams):
    words, title = "a Swiss teams event", "Swiss teams"
    is_swiss = True

    def contests(self, facts: SessionFacts) -> list[Contest]:
        contests = contests_of(facts)
        if facts.rules.lists_byes:  # and marks its short triangles
            return with_full_lengths(contests)
        playing: Playing = defaultdict(lambda: defaultdict(set))
        for contest in contests:
            for number in contest.rounds:
                for side in contest.fixture.sides:
                    playing[number][side].update(set(contest.fixture.sides) - {side})
        marked = [
            replace(contest, fixture=replace(contest.fixture, is_half=True))
            if _is_of_a_short_triangle(contest, playing)
            else contest
            for contest in contests
        ]
        return with_full_lengths(marked)

    def matches(self, facts: SessionFacts) -> tuple[Match, ...]:
        matches = super().matches(facts)
        usual = max((match.length for match in matches), default=0)
        return tuple(with_byes(facts, matches, MatchScoring(facts.rules).for_a_bye(usual)))


def _is_of_a_short_triangle(contest: Contest, playing: Playing) -> bool:
    """A long one has two rounds to itself, even if a file puts its matches under one of them."""
    if len(contest.rounds) != 1 or len(contest.fixture.sides) != 2:
        return False
    (number,), (one, other) = contest.rounds, contest.fixture.sides
    if not (third := playing[number][one] & playing[number][other]):
        return False
    beside = [playing[near] for near in (number - 1, number + 1) if near in playing]
    return all({one, other, *third} & teams.keys() for teams in beside)
