from scoring.bridge.facts import SessionFacts
from scoring.bridge.refusal import Refusal


def require_scores(facts: SessionFacts) -> None:
    if not facts.counted_by_board:
        raise Refusal("No scores are in, so there is nothing to publish. It can only be a draft.")
