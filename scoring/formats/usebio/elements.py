"""The elements that every kind of event is written with."""

import re
from fractions import Fraction
from importlib.metadata import version
from xml.etree.ElementTree import Comment, Element, SubElement

from scoring.bridge.facts import Line, Person, SessionFacts
from scoring.bridge.figures import rounded, short
from scoring.bridge.ranking import Standing
from scoring.bridge.results import Results, ScoredLine
from scoring.bridge.rules import Method, Rules, Scheme
from scoring.bridge.rulings import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS, Artificial
from scoring.bridge.seats import SEATS, Side
from scoring.bridge.table_result import Status, TableResult
from scoring.formats.usebio import extras
from scoring.formats.usebio.deals import SUIT_TAGS
from scoring.formats.usebio.published import POINTS_TAGS

# The method's name, and the type of PARTICIPANTS, by which readers know that totals are IMPs.
METHODS = {
    Method.MATCHPOINTS: ("MATCH_POINTS", "PAIRS"),
    Method.CROSS_IMPS: ("CROSS_IMPS", "CROSS_IMP"),
    Method.BUTLER: ("BUTLER_IMPS", "BUTLER_PAIRS"),
}
NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
SEAT_TAGS = {
    Side.NS: ("N_PLAYER_NUMBER", "S_PLAYER_NUMBER"),
    Side.EW: ("E_PLAYER_NUMBER", "W_PLAYER_NUMBER"),
}
# Those that name a MATCH's two sides and give their points, by what the sides are.
MATCH_TAGS = {
    "team": (("TEAM", "OPPOSING_TEAM"), ("TEAM_SCORE", "OPPOSING_TEAM_SCORE")),
    "pair": (("NS_PAIR_NUMBER", "EW_PAIR_NUMBER"), ("NS_VICTORY_POINTS", "EW_VICTORY_POINTS")),
}


def add(parent: Element, **children: object) -> None:
    for tag, value in children.items():
        if value is not None and value != "":
            _add_even_if_empty(parent, tag, str(value))


def _add_even_if_empty(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = tidied(text)


def tidied(text: str) -> str:
    return " ".join(NOT_XML.sub(" ", text).split())


def add_extras(parent: Element, ours: extras.Extras) -> None:
    if ours:
        parent.append(Comment(extras.as_comment(ours)))


def add_heading(event: Element, results: Results, **scoring: object) -> None:
    facts = results.facts
    add(
        event,
        PROGRAM_NAME="clubscore",
        PROGRAM_VERSION=version("clubscore"),
        EVENT_DESCRIPTION=facts.title,
        DATE=facts.date and f"{facts.date:%d/%m}/{facts.date.year:04}",
        BOARD_SCORING_METHOD=scoring.pop("BOARD_SCORING_METHOD"),
        MASTER_POINT_SCALE="Club" if results.awards_masterpoints else None,
        SESSION_COUNT=1,
        SECTION_COUNT=len(facts.sections),
        **scoring,
        BOARDS_PLAYED=max((standing.boards for standing in results.standings), default=0),
        MPS_AWARDED_FLAG="Y" if results.awards_masterpoints else "N",
    )


def add_award(element: Element, standing: Standing, rules: Rules) -> None:
    if standing.masterpoints:
        add(
            SubElement(element, "MASTER_POINTS"),
            MASTER_POINTS_AWARDED=standing.masterpoints,
            MASTER_POINT_TYPE="GREEN" if rules.masterpoints is Scheme.ABF else "BLACK",
        )


def add_person(player: Element, person: Person) -> None:
    """Other programs take a name and a number for granted."""
    _add_even_if_empty(player, "PLAYER_NAME", person.name)
    _add_even_if_empty(player, "NATIONAL_ID_NUMBER", person.national_number)
    add(player, CLUB_ID_NUMBER=person.club_number)


def add_outcome(element: Element, scored: ScoredLine, rules: Rules, more: extras.Extras) -> None:
    """All of a TRAVELLER_LINE but who played it."""
    line = scored.line
    if result := _result_that_counts(line):
        add(
            element,
            CONTRACT="PASS" if result.status is Status.PASSED_OUT else result.contract,
            PLAYED_BY=result.declarer,
            LEAD=result.lead.replace("T", "10"),
            TRICKS=result.tricks,
        )
    score = _score(scored)
    points = POINTS_TAGS[rules.method]
    add(element, SCORE=score)
    add(element, **{f"{side}_{points}": short(scored.points(side)) for side in Side})
    # With the score as written, a reader can tell that someone has since edited it.
    add_extras(element, extras.for_line(line) | ({"score": score} if line.ruling else {}) | more)


def _result_that_counts(line: Line) -> TableResult | None:
    """The table's, or the one contract that the director assigned to both sides."""
    if line.ruling is None:
        return line.result
    if line.ruling.single_score is None:
        return None
    (assigned,) = line.ruling.assigned_results
    return assigned if assigned.contract else None


def _score(scored: ScoredLine) -> str:
    ruling = scored.line.ruling
    if ruling is None:
        return str(scored.line.result.score)
    if ruling.single_score is not None:
        return str(ruling.single_score)
    return "A" + "".join(f"{min(_nearest_percent(scored, side), 99):02}" for side in Side)


def _nearest_percent(scored: ScoredLine, side: Side) -> int:
    """USEBIO's only adjusted score is a percentage for each side."""
    award = scored.line.ruling and scored.line.ruling.award(side)
    if isinstance(award, Artificial):
        return award.percent
    if (percent := scored.percent(side)) is not None:
        return int(rounded(percent))
    imps = scored.points(side)
    return AVERAGE if abs(imps) < Fraction(3, 2) else AVERAGE_PLUS if imps > 0 else AVERAGE_MINUS


def add_deals(handset: Element, facts: SessionFacts) -> None:
    for deal in facts.deals:
        board = SubElement(handset, "BOARD")
        add(board, BOARD_NUMBER=deal.board)
        for seat in SEATS:
            hand = SubElement(board, "HAND")
            add(hand, DIRECTION=seat.words)
            for tag, ranks in zip(SUIT_TAGS, deal.hand(seat), strict=True):
                SubElement(hand, tag).text = ranks
        add_extras(board, {"tricks": deal.tricks} if deal.tricks else {})
