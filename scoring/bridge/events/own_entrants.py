"""What teams and individuals share: their entrants are not the pairs on the lines."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from scoring.bridge.events.base import Kind
from scoring.bridge.facts import SessionFacts, check_size
from scoring.bridge.masterpoints import EBU_BOARDS, with_awards
from scoring.bridge.ranking import Standing
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Method, Rules, Scheme
from scoring.bridge.strata import NO_STRATA, Strata


class OwnEntrants(Kind):
    has_own_entrants = True
    entrants_in_a_pair: int

    @abstractmethod
    def ebu_scale(self, entrants: int) -> list[int]:
        """The award for each place."""

    def check(self, facts: SessionFacts) -> None:
        check_size(**{f"{self.entrant}s": len(facts.entrants)})
        if any(len(pair.plays_for) != self.entrants_in_a_pair for pair in facts.pairs):
            raise Refusal(
                f"These results do not say which {self.entrant}s sat at each table, "
                f"so they cannot be scored as {self.words}."
            )
        named = {key for pair in facts.pairs for key in pair.plays_for}
        named.update(side for fixture in facts.fixtures for side in fixture.sides)
        if unknown := named - {entrant.key for entrant in facts.entrants}:
            raise Refusal(f"{self.entrant.title()} {facts.label(min(unknown))} is not listed.")

    def fitted(self, rules: Rules, chosen: Method | None) -> Rules:
        return replace(rules, winners=1, rank_sections_apart=False, ranking_groups="")

    def with_masterpoints(
        self, standings: Sequence[Standing], rules: Rules, strata: Strata = NO_STRATA
    ) -> tuple[Standing, ...]:
        played = [standing.boards for standing in standings if standing.boards]
        if rules.masterpoints is not Scheme.EBU or max(played, default=0) not in EBU_BOARDS:
            return tuple(standings)
        return with_awards(
            standings, [(standings, self.ebu_scale(len(played)))], Scheme.EBU, strata
        )

    def masterpoint_note(self, standings: Sequence[Standing], rules: Rules) -> str:
        if not any(standing.boards for standing in standings):
            return ""  # as at half-time, when the only match has no points
        if rules.masterpoints in (Scheme.NONE, Scheme.EBU):
            return super().masterpoint_note(standings, rules)
        return f"No {rules.masterpoints.words} scale of masterpoints is on file for {self.words}."
