"""A pairs session as Compscore lays it out, which is the only shape that Australia's site takes."""

from xml.etree.ElementTree import Element, SubElement

from scoring.bridge.facts import PairFacts
from scoring.bridge.figures import fixed
from scoring.bridge.rules import Method
from scoring.formats.handicaps import handicap_text
from scoring.formats.usebio import extras
from scoring.formats.usebio.elements import (
    add,
    add_contact,
    add_deals,
    add_extras,
    add_program,
    award_colour,
    written_date,
)
from scoring.formats.usebio.pairs_writer import PairsWriter

_EVENT_TYPES = {
    Method.MATCHPOINTS: "MP_PAIRS",
    Method.CROSS_IMPS: "CROSS_IMP",
    Method.BUTLER: "BUTLER_PAIRS",
}


class FlatWriter(PairsWriter):
    def _numbers_need_sections(self) -> bool:
        return len(self.facts.sections) > 1  # nothing else says which is whose

    def add_to(self, root: Element) -> None:
        facts, rules, pays = self.facts, self.facts.rules, self.results.awards_masterpoints
        kind = _EVENT_TYPES[rules.method]
        event = SubElement(root, "EVENT", EVENT_TYPE=kind)
        add(event, EVENT_IDENTIFIER=self.sender.event_id, EVENT_DESCRIPTION=facts.title)
        add_program(event)
        add(
            event,
            WINNER_TYPE=rules.winners,
            TITLE=facts.title,
            DATE=written_date(facts),
            MASTER_POINT_SCALE="Club",
            MASTER_POINT_TYPE=award_colour(rules) if pays else "GREEN",
            MPS_AWARDED_FLAG="Y" if pays else "N",
            SESSION_COUNT=1,
            SECTION_COUNT=len(facts.sections),
            P2P_CHARGE_RATE=rules.charge_code,
            SCORING_METHOD="IMPS" if rules.at_imps else None,
        )
        add_contact(event, self.sender)
        add_extras(event, self._event_extras())
        participants = SubElement(event, "PARTICIPANTS", EVENT_TYPE=kind)
        for pair in sorted(facts.pairs, key=lambda pair: pair.key.order):
            self._add_pair(SubElement(participants, "PAIR"), pair)
        for number, lines in self.results.by_board.items():
            board = SubElement(event, "BOARD", EVENT_TYPE=kind)
            datums = {scored.datum for scored in lines} - {None}
            add(board, BOARD_NUMBER=number, BOARD_AVERAGE=datums.pop() if len(datums) == 1 else None)
            for scored in lines:
                self._add_line(SubElement(board, "TRAVELLER_LINE"), scored)
        for lead in event.iter("LEAD"):  # `D10` is written `TD`
            card = (lead.text or "").replace("10", "T")
            lead.text = card[::-1]
        if facts.deals:
            add_deals(SubElement(root, "HANDSET"), facts)

    def _add_pair(self, element: Element, pair: PairFacts) -> None:
        rules, standing = self.facts.rules, self.results.standing_of[pair.key]
        add(element, PAIR_NUMBER=self.numbers[pair.key])
        SubElement(element, "DIRECTION").text = self.directions.get(pair.key)
        add(
            element,
            TOTAL_SCORE=fixed(standing.total),
            PERCENTAGE=None if standing.percent is None else rules.show_percent(standing.percent),
            PLACE=standing.place,
            MASTER_POINTS_AWARDED=standing.masterpoints,
            MASTER_POINT_TYPE=award_colour(rules) if self.results.awards_masterpoints else "GREEN",
            HANDICAP=handicap_text(pair, self.facts),
        )
        self._add_players(element, pair)
        add_extras(element, extras.for_pair(pair))
