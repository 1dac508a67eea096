"""A scored session as USEBIO 1.2, laid out as EBUScore lays it out."""

import re
from fractions import Fraction
from importlib.metadata import version
from itertools import chain
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from scoring.bridge.engine import directions_of
from scoring.bridge.facts import BoardFacts, Line, PairFacts, Person, SessionFacts
from scoring.bridge.figures import fixed, rounded, short
from scoring.bridge.grouped import grouped
from scoring.bridge.refusal import Refusal
from scoring.bridge.results import Results, ScoredLine
from scoring.bridge.rules import Method, Rules, Scheme
from scoring.bridge.rulings import AVERAGE, AVERAGE_MINUS, AVERAGE_PLUS, Artificial
from scoring.bridge.seats import SEATS, Side
from scoring.bridge.table_result import Status, TableResult
from scoring.formats.contents import Written
from scoring.formats.handicaps import handicap_text, has_handicaps
from scoring.formats.usebio import extras
from scoring.formats.usebio.deals import SUIT_TAGS
from scoring.formats.usebio.published import POINTS_TAGS

_PROLOGUE = (
    '<?xml version="1.0" encoding="iso-8859-1"?>\n'
    '<!DOCTYPE USEBIO SYSTEM "http://www.ebu.co.uk/usebio/usebio_v1_2.dtd">\n'
)
# The method's name, and the type of PARTICIPANTS, by which readers know that totals are IMPs.
_METHODS = {
    Method.MATCHPOINTS: ("MATCH_POINTS", "PAIRS"),
    Method.CROSS_IMPS: ("CROSS_IMPS", "CROSS_IMP"),
    Method.BUTLER: ("BUTLER_IMPS", "BUTLER_PAIRS"),
}
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def write(results: Results, club_name: str) -> Written:
    if (method := results.facts.rules.method) not in _METHODS:
        raise Refusal(f"USEBIO has no name for scoring by {method.words}.")
    root = Element("USEBIO", Version="1.2")
    _add(SubElement(root, "CLUB"), CLUB_NAME=club_name)
    _EventWriter(results).add_to(root)
    indent(root, "   ")
    text = f"{_PROLOGUE}{tostring(root, 'unicode')}\n".replace("\n", "\r\n")
    # Character references mean the same whatever encoding the next program assumes.
    return Written(text.encode("ascii", "xmlcharrefreplace"), _notes(results))


def _add(parent: Element, **children: object) -> None:
    for tag, value in children.items():
        if value is not None and value != "":
            _add_even_if_empty(parent, tag, str(value))


def _add_even_if_empty(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = " ".join(_NOT_XML.sub(" ", text).split())


def _add_extras(parent: Element, ours: extras.Extras) -> None:
    if ours:
        parent.append(Comment(extras.as_comment(ours)))


class _EventWriter:
    def __init__(self, results: Results) -> None:
        self.results = results
        self.facts = facts = results.facts
        self.directions = directions_of(facts) if facts.rules.winners == 2 else {}
        # Other programs expect a pair's number to be the only one of its kind in the event.
        repeated = len({pair.key.label() for pair in facts.pairs}) < len(facts.pairs)
        self.numbers = {
            pair.key: f"({pair.key.section}) " * repeated + pair.key.label() for pair in facts.pairs
        }

    def add_to(self, root: Element) -> None:
        facts = self.facts
        method, kind = _METHODS[facts.rules.method]
        event = SubElement(root, "EVENT", EVENT_TYPE="PAIRS")
        sides = list(self.directions.values())
        _add(
            event,
            PROGRAM_NAME="clubscore",
            PROGRAM_VERSION=version("clubscore"),
            EVENT_DESCRIPTION=facts.title,
            DATE=facts.date and f"{facts.date:%d/%m}/{facts.date.year:04}",
            BOARD_SCORING_METHOD=method,
            MASTER_POINT_SCALE="Club" if self.results.awards_masterpoints else None,
            SESSION_COUNT=1,
            SECTION_COUNT=len(facts.sections),
            PAIRS=len(facts.pairs),
            WINNER_TYPE=facts.rules.winners,
            EW_PAIRS=sides.count(Side.EW) if sides else None,
            BOARDS_PLAYED=max((standing.boards for standing in self.results.standings), default=0),
            MPS_AWARDED_FLAG="Y" if self.results.awards_masterpoints else "N",
        )
        _add_extras(event, self._event_extras())
        session = SubElement(event, "SESSION", SESSION_ID="1")
        in_order = chain(*self.results.by_board.values())
        by_section = grouped(in_order, lambda scored: scored.line.ns.section)
        for name in facts.sections:
            section = SubElement(session, "SECTION", SECTION_ID=name)
            participants = SubElement(section, "PARTICIPANTS", EVENT_TYPE=kind)
            for pair in sorted(facts.pairs, key=lambda pair: pair.key.order):
                if pair.key.section == name:
                    self._add_pair(SubElement(participants, "PAIR"), pair)
            for number, lines in grouped(by_section.get(name, ()), lambda s: s.line.board).items():
                board = SubElement(section, "BOARD")
                _add(board, BOARD_NUMBER=number)
                for scored in lines:
                    self._add_line(SubElement(board, "TRAVELLER_LINE"), scored)
        if facts.deals:
            _add_deals(SubElement(session, "HANDSET"), facts)

    def _event_extras(self) -> extras.Extras:
        facts = self.facts
        boards = [
            extras.for_board(board)
            for board in facts.boards
            if board != BoardFacts.standard(board.number)
            or board.foul_reason
            or board.number not in facts.counted_by_board
        ]
        uncounted = [
            {"board": line.board, "section": line.ns.section}
            | {"ns": self.numbers[line.ns], "ew": self.numbers[line.ew]}
            | extras.for_line(line)
            for line in facts.lines
            if not (line.counts or line.is_blank)
        ]
        ours = {"rules": facts.rules.as_dict(), "boards": boards, "uncounted": uncounted}
        return ours | ({"handicaps": facts.handicap_method} if has_handicaps(facts) else {})

    def _add_pair(self, element: Element, pair: PairFacts) -> None:
        rules, standing = self.facts.rules, self.results.standing_of[pair.key]
        _add(
            element,
            PAIR_NUMBER=self.numbers[pair.key],
            DIRECTION=self.directions.get(pair.key),
            TOTAL_SCORE=fixed(standing.total) if standing.maximum is None else None,
            PERCENTAGE=None if standing.percent is None else rules.show_percent(standing.percent),
            PLACE=standing.place,
        )
        if standing.masterpoints:
            _add(
                SubElement(element, "MASTER_POINTS"),
                MASTER_POINTS_AWARDED=standing.masterpoints,
                MASTER_POINT_TYPE="GREEN" if rules.masterpoints is Scheme.ABF else "BLACK",
            )
        _add(element, HANDICAP=handicap_text(pair, self.facts))
        # Other programs take two players, and each one's name and number, for granted.
        for person in (*pair.players, *[Person("")] * (2 - len(pair.players))):
            player = SubElement(element, "PLAYER", RATEABLE="Y")
            _add_even_if_empty(player, "PLAYER_NAME", person.name)
            _add_even_if_empty(player, "NATIONAL_ID_NUMBER", person.national_number)
            _add(player, CLUB_ID_NUMBER=person.club_number)
        _add_extras(element, extras.for_pair(pair))

    def _add_line(self, element: Element, scored: ScoredLine) -> None:
        line = scored.line
        _add(element, NS_PAIR_NUMBER=self.numbers[line.ns], EW_PAIR_NUMBER=self.numbers[line.ew])
        if result := _result_that_counts(line):
            _add(
                element,
                CONTRACT="PASS" if result.status is Status.PASSED_OUT else result.contract,
                PLAYED_BY=result.declarer,
                LEAD=result.lead.replace("T", "10"),
                TRICKS=result.tricks,
            )
        score = _score(scored)
        points = POINTS_TAGS[self.facts.rules.method]
        _add(element, SCORE=score)
        _add(element, **{f"{side}_{points}": short(scored.points(side)) for side in Side})
        # With the score as written, a reader can tell that someone has since edited it.
        _add_extras(element, extras.for_line(line) | ({"score": score} if line.ruling else {}))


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


def _add_deals(handset: Element, facts: SessionFacts) -> None:
    for deal in facts.deals:
        board = SubElement(handset, "BOARD")
        _add(board, BOARD_NUMBER=deal.board)
        for seat in SEATS:
            hand = SubElement(board, "HAND")
            _add(hand, DIRECTION=seat.words)
            for tag, ranks in zip(SUIT_TAGS, deal.hand(seat), strict=True):
                SubElement(hand, tag).text = ranks
        _add_extras(board, {"tricks": deal.tricks} if deal.tricks else {})


def _notes(results: Results) -> tuple[str, ...]:
    facts = results.facts
    rulings = [scored.line.ruling for scored in results.lines if scored.line.ruling]
    unheld = {
        "weighted, split or one-sided scores (written as percentages)": any(
            ruling.single_score is None and not ruling.is_artificial for ruling in rulings
        ),
        "awards of 100% (written as 99%)": any(
            Artificial(100) in (ruling.ns, ruling.ew) for ruling in rulings
        ),
        "the table results behind rulings": any(
            line.ruling and line.result.score is not None for line in facts.lines
        ),
        "fouled boards": any(line.foul_group for line in facts.lines),
        "penalties": any(pair.penalties for pair in facts.pairs),
        "which sections are scored together": len(facts.fields) > 1,
        "which sections are ranked together": len(facts.rules.ranked_together(facts.sections)) > 1,
        "the club's scoring rules": facts.rules.words != Rules(method=facts.rules.method).words,
        "unranked pairs": not all(pair.ranked for pair in facts.pairs),
        "a changed dealer or vulnerability": any(
            board != BoardFacts.standard(board.number) for board in facts.boards
        ),
    }
    notes = [
        f"USEBIO cannot hold {what}. The file's figures allow for this and clubscore reads it "
        "back, but another program that scores the file again will not."
        for what, present in unheld.items()
        if present
    ]
    if has_handicaps(facts):
        notes.append("Each pair's handicap is given. Its percentage and place are without it.")
    names = [facts.title, *(pair.names for pair in facts.pairs)]
    if any(map(_NOT_XML.search, names)):
        notes.append("Control characters in names or the title are written as spaces.")
    if any(line.is_blank for line in facts.lines):
        notes.append("Lines that have no result yet are left out.")
    return tuple(notes)
