"""A teams event, a Swiss or an individual as a USEBIO EVENT, laid out as EBUScore lays it out."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement

from scoring.bridge.facts import NOBODY, Entrant, Figures, Line, PairFacts, PairKey
from scoring.bridge.figures import fixed, short
from scoring.bridge.grouped import grouped
from scoring.bridge.matches import Match, MatchState
from scoring.bridge.results import Results
from scoring.bridge.rules import MatchMethod
from scoring.bridge.seats import Side
from scoring.formats.table.fact_rows import Fact, check_one_section, fact_rows
from scoring.formats.table.headings import Column
from scoring.formats.usebio import extras
from scoring.formats.usebio.elements import (
    MATCH_TAGS,
    METHODS,
    SEAT_TAGS,
    add,
    add_award,
    add_deals,
    add_extras,
    add_heading,
    add_outcome,
    add_person,
    tidied,
)
from scoring.formats.usebio.pairs import PAIR_TAGS


class EventWriter:
    def __init__(self, results: Results) -> None:
        self.results, self.facts = results, results.facts
        self.rules, self.kind = self.facts.rules, self.facts.rules.event.kind
        check_one_section(self.facts, "USEBIO")
        self._unwritten = {scored.line: scored for scored in results.lines}
        self._pairs_of = grouped(self.facts.pairs, lambda pair: pair.plays_for)
        self._side_list = {standing.pair: standing for standing in results.side_list}
        self._meetings = grouped(self._unwritten, lambda ln: (ln.round, frozenset((ln.ns, ln.ew))))

    def add_to(self, root: Element) -> None:
        event = SubElement(root, "EVENT", EVENT_TYPE=self.rules.event.name)
        add_heading(event, self.results, **self._methods())
        session = Element("SESSION", SESSION_ID="1")
        participants = SubElement(session, "PARTICIPANTS", EVENT_TYPE=self.rules.event.name)
        for entrant in self.facts.entrant_by_key.values():
            self._add_entrant(SubElement(participants, self.kind.entrant.upper()), entrant)
        for match in self.results.matches:
            self._add_match(SubElement(session, "MATCH"), match)
        if not self.kind.has_matches:
            self._add_boards(session, list(self._unwritten), None)
        if self.facts.deals:
            add_deals(SubElement(session, "HANDSET"), self.facts)
        add_extras(event, self._extras())
        event.append(session)

    def _methods(self) -> dict[str, object]:
        of_pairs, heading = METHODS[self.rules.method][0], self.kind.heading(self.rules)
        of_matches = {"VPs": "VPS", "IMPs": "IMPS"}.get(heading)
        if not self.kind.has_teams:
            said = of_matches if self.kind.has_matches else None
            return {"BOARD_SCORING_METHOD": of_pairs, "MATCH_SCORING_METHOD": said}
        return {
            "BOARD_SCORING_METHOD": "PAB" if self._is_by_boards else "IMPS",
            "MATCH_SCORING_METHOD": "PAB" if self._is_by_boards else of_matches or "VPS",
            "TEAM_PAIRING_AVAILABLE": "Y" if any(map(_places, self.facts.pairs)) else "N",
            "PAIRWISE_SCORING_METHOD": of_pairs,
        }

    @property
    def _is_by_boards(self) -> bool:
        return self.rules.match_method is MatchMethod.POINT_A_BOARD

    def _extras(self) -> extras.Extras:
        """Once the rest is written. A blank line is kept where it makes a match incomplete."""
        facts = self.facts
        uncounted = [
            {"board": line.board, "ns": facts.label(line.ns), "ew": facts.label(line.ew)}
            | {"round": line.round or 0}
            | extras.for_line(line, in_full=True)
            for line in facts.lines
            if line in self._unwritten or not line.counts
            if self.kind.has_matches or not line.is_blank
        ]
        rows = [
            {key: str(cell) for key, cell in row.items() if key is not Column.ENTRANT_NAME}
            for row in fact_rows(facts)
            if row[Column.FACT] != Fact.PLAYER
        ]
        return {
            "rules": self.rules.as_dict(),
            "boards": extras.for_boards(facts),
            "facts": [row for row in rows if len(row) > 2 or row[Column.FACT] == Fact.MATCH],
            "uncounted": uncounted,
        }

    def _add_entrant(self, element: Element, entrant: Entrant) -> None:
        standing, number = self.results.standing_of[entrant.key], entrant.key.number
        if self.kind.has_teams:
            element.attrib.update(TEAM_ID=str(number), TEAM_NAME=tidied(entrant.name))
        else:
            add(element, **{f"{element.tag}_NUMBER": number})
        percent, adjustment = standing.percent, entrant.carry_over - standing.penalty
        has_total = standing.maximum is None and standing.score is not None
        add(
            element,
            TOTAL_SCORE=short(standing.total) if has_total else None,
            PERCENTAGE=None if percent is None else self.rules.show_percent(percent),
            ADJUSTMENT=short(adjustment) if adjustment and self.kind.has_matches else None,
            WINS_OR_DRAWS=self._wins(entrant.key) if self.kind.has_matches else None,
            PLACE=standing.place,
        )
        add_award(element, standing, self.rules)
        if self.kind.has_teams:
            self._add_team_players(element, entrant)
        elif self.kind.has_own_entrants:
            add_person(element, (*entrant.players, NOBODY)[0])
        else:
            for person in (*entrant.players, NOBODY, NOBODY)[:2]:
                add_person(SubElement(element, "PLAYER", RATEABLE="Y"), person)

    def _wins(self, key: PairKey) -> int:
        return sum(
            match.points_of(key) == max(match.points)
            for match in self.results.matches
            if match.state is MatchState.COMPLETE and match.points and key in match.sides
        )

    def _add_team_players(self, element: Element, team: Entrant) -> None:
        """In each of their line-ups, or under the team itself if they are in none."""
        players = dict(enumerate(team.players, 1))

        def add_player(parent: Element, place: int) -> None:
            player = SubElement(parent, "PLAYER", RATEABLE="Y")
            add_person(player, players.get(place, NOBODY))
            add_extras(player, {"place": place})

        pairs = grouped(filter(_places, self._pairs_of.get((team.key,), [])), _places)
        for places, same in sorted(pairs.items()):
            cards = [self._side_list[each.key] for each in same if each.key in self._side_list]
            pair = SubElement(element, "PAIR")
            add(
                pair,
                PAIR_NUMBER=same[0].tag,
                BOARDS_PLAYED=sum(card.boards for card in cards),
                PAIR_IMPS=fixed(sum(card.total for card in cards)),
            )
            for place in places:
                add_player(pair, place)
        for place, person in players.items():
            if person != NOBODY and not any(place in places for places in pairs):
                add_player(element, place)

    def _add_match(self, element: Element, match: Match) -> None:
        sides, points = MATCH_TAGS[self.kind.entrant]
        add(element, ROUND_NUMBER=match.round)
        add(element, **dict(zip(sides, (side.number for side in match.sides), strict=False)))
        numbers = [board.number for board in match.boards if board.lines]
        if numbers and max(numbers) - min(numbers) + 1 == match.length:
            add(element, START_BOARD_NUMBER=min(numbers), END_BOARD_NUMBER=max(numbers))
        if not self.kind.has_teams:
            _add_figures(element, ("NS_SCORE", "EW_SCORE"), match.percents or match.net)
        _add_figures(element, points, match.points)
        if not self.kind.has_teams:
            lines = self._meetings.get((match.round, frozenset(match.sides)), [])
            self._add_boards(element, lines, match)
        for board in match.boards:
            if lines := [line for line in board.lines if line in self._unwritten]:
                node = SubElement(element, "BOARD")
                add(node, BOARD_NUMBER=board.number)
                if self._is_by_boards:
                    _add_figures(node, ("TEAM_POINTS", "OPPOSING_TEAM_POINTS"), board.points)
                else:
                    _add_figures(node, ["IMPS"], board.imps)
                for line in lines:
                    self._add_line(node, line, match)

    def _add_boards(self, parent: Element, lines: Iterable[Line], match: Match | None) -> None:
        for number, own in sorted(grouped(lines, lambda line: line.board).items()):
            board = SubElement(parent, "BOARD")
            add(board, BOARD_NUMBER=number)
            for line in own:
                self._add_line(board, line, match)

    def _add_line(self, board: Element, line: Line, match: Match | None) -> None:
        element, facts = SubElement(board, "TRAVELLER_LINE"), self.facts
        if match and self.kind.has_teams:
            sits_north = facts.entrants_of(line.ns) == match.sides[:1]
            add(element, DIRECTION=Side.NS if sits_north else Side.EW)
        for side, tag in zip(Side, PAIR_TAGS, strict=True):
            if match:
                add(element, **{tag: facts.label(line.pair(side))})
            else:
                numbers = (player.number for player in facts.entrants_of(line.pair(side)))
                add(element, **dict(zip(SEAT_TAGS[side], numbers, strict=True)))
        is_elsewhere = match and line.round != match.round
        more = {"round": line.round or 0} if is_elsewhere else {}
        add_outcome(element, self._unwritten.pop(line), self.rules, more)


def _places(pair: PairFacts) -> tuple[int, ...]:
    """Of a team's pair, in the team's list."""
    return tuple(map(int, pair.tag.split("-")[1:]))


def _add_figures(element: Element, tags: Sequence[str], figures: Figures | None) -> None:
    add(element, **dict(zip(tags, map(short, figures or ()), strict=False)))
