"""Where a night stands, as the steps from the briefing to the printed sheets."""

from collections import Counter
from dataclasses import dataclass, replace
from statistics import multimode

from scoring.bridge.doubts import Topic
from scoring.bridge.facts import SessionFacts
from scoring.bridge.figures import counted
from scoring.models import ClubSession, Phase, Play, Section
from scoring.queries.check import check_of
from scoring.queries.entry import sections_of
from scoring.queries.progress import Progress, progress_of
from scoring.queries.results import results_of

_WHO_SEES = {
    Phase.DRAFT: "Only staff can see it",
    Phase.LIVE: "This ends play",
    Phase.PUBLISHED: "Members can see it",
}


@dataclass(frozen=True)
class Step:
    name: str
    route: str
    state: str  # how far it has got
    is_done: bool
    button: str


@dataclass(frozen=True)
class NightSteps:
    steps: list[Step]
    next: Step
    headline: str
    boards_done: int
    boards: int
    can_go_live: bool = False
    results: Progress | None = None  # while live, when no board is whole until the last round

    @property
    def is_entering(self) -> bool:
        return 0 < self.boards_done < self.boards


def steps_of(session: ClubSession) -> NightSteps:
    facts, sections = results_of(session).facts, sections_of(session)
    counts, (done, boards) = progress_of(facts), _boards_entered(facts, sections)
    has_scores, is_public = bool(facts.counted_by_board), session.is_published
    was_live = Play.objects.filter(session=session).exists()
    has_begun = has_scores or any(pair.players for pair in facts.pairs)
    is_entered = has_scores and done == boards
    # Until every board is in, the check would only list the results still to come.
    in_doubt = check_of(session).open if is_entered or is_public else None
    doubts = None if in_doubt is None else len(in_doubt)
    waiting = sum(doubt.topic is Topic.WAITING for doubt in in_doubt or ())

    briefing, names = _briefing(sections, has_begun), _names(counts)
    entry = Step(
        "Scores",
        "enter-next",
        f"{done} of {counted(boards, 'board')} in",
        is_entered,
        "Carry on with the scores" if has_scores else "Enter the scores",
    )
    check = Step("Check", "publish", _doubt_words(doubts), doubts == 0, "Check the results")
    seen = _WHO_SEES[session.phase]
    publish = Step("Publish", "publish", seen, is_public, "Publish the results")
    printing = Step("Print", "sheets", "Ranking, recap and cards", False, "Print the results")

    tables = _tables(session, counts, is_entered) if was_live else None

    if is_public and tables and waiting:  # it came late, when nobody was watching the board
        due = tables = replace(tables, is_done=False, button="Settle what came late")
        headline = f"Published, with {counted(waiting, 'result')} still waiting"
    elif is_public:
        due, headline = printing, "The results are published"
    elif briefing and not has_begun:
        due, headline = briefing, "Ready to play"
    elif tables and session.is_live and not is_entered:
        due, headline = tables, tables.state if has_scores else "Waiting for the first result"
    elif counts.unnamed and (is_entered or not has_scores):
        due, headline = names, f"{counted(counts.unnamed, 'pair')} still to name"
    elif not is_entered:
        due, headline = entry, entry.state if has_scores else "Waiting for the first traveller"
    elif doubts:
        due, headline = check, f"Every board is in, with {check.state}"
    else:
        due, headline = publish, "Every board is in, with nothing in doubt"
    steps = [step for step in (briefing, tables, names, entry, check, publish, printing) if step]
    can_go_live = bool(briefing) and session.phase is Phase.DRAFT
    return NightSteps(
        steps, due, headline, done, boards, can_go_live, counts if session.is_live else None
    )


def _boards_entered(facts: SessionFacts, sections: list[Section]) -> tuple[int, int]:
    """As the entry screen counts them. A board is in when every section that plays it has it."""
    is_in: dict[int, bool] = {}
    for section in sections:
        lines = [line for line in facts.lines if line.ns.section == section.letter]
        due = Counter(line.board for line in lines)
        filled = Counter(line.board for line in lines if not line.is_blank)
        if not section.stored_movement:  # every board is due as many results as most have
            usual = max(multimode(filled.values()), default=1)
            due |= Counter({board.number: usual for board in facts.boards})
        for number, count in due.items():
            is_in[number] = is_in.get(number, True) and filled[number] >= count
    return sum(is_in.values()), len(is_in)


def _briefing(sections: list[Section], has_begun: bool) -> Step | None:
    """Nobody records that it was given, but a name or a score shows that the room has sat down."""
    names = dict.fromkeys(movement.name for each in sections if (movement := each.movement))
    if not names:
        return None
    return Step("Briefing", "briefing", ", ".join(names), has_begun, "Brief the room")


def _tables(session: ClubSession, counts: Progress, is_entered: bool) -> Step:
    """It stays after play, since a result that comes late waits there."""
    results_in = f"{counts.entered} of {counted(counts.entered + counts.missing, 'result')} in"
    state = results_in if session.is_live else "Play has ended"
    return Step(
        "Tables", "live-board", state, is_entered or not session.is_live, "Watch the tables"
    )


def _names(counts: Progress) -> Step:
    named = f"{counts.pairs - counts.unnamed} of {counted(counts.pairs, 'pair')} named"
    state = named if counts.pairs else "After the first traveller"
    return Step("Names", "names", state, counts.pairs > 0 and not counts.unnamed, "Enter the names")


def _doubt_words(doubts: int | None) -> str:
    if doubts is None:
        return "When the scores are in"
    return f"{counted(doubts, 'thing')} to look at" if doubts else "Nothing in doubt"
