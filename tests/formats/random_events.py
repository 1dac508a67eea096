"""Teams, Swiss events and individuals with every awkward thing that a night can have."""

import datetime
import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

from scoring.bridge.facts import (
    NOBODY,
    BoardFacts,
    Entrant,
    Fixture,
    Line,
    PairFacts,
    PairPenalty,
    Person,
    SessionFacts,
    entrant_key,
)
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.rules import Event, MatchMethod, Method, Rules
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import Side
from scoring.bridge.table_result import NOT_PLAYED, PENDING, TableResult

SCORES = [420, 450, -50, -100, 140, 110, -620, 0, 990]
RULINGS = ["A6040", "A5050", "40% 420 + 60% -50", "-50 / 450", "100% -100"]
NAMES = ["Zoë Müller", "Name withheld", "O’Dell & Sons", "Ann-Marie Żak", '=Bo "B" <Cole>']
TEAM_NAMES = ["", "Otters", "Total", 'The "A" Team, & <co>', "=1+1"]


def random_event(event, seed, *, plain=False):
    """A `plain` one has only what other programs' files have too."""
    return _Maker(event, seed, plain).facts()


class _Maker:
    def __init__(self, event, seed, plain):
        self.event, self.kind, self.plain = event, event.kind, plain
        self.dice, self.seats = random.Random(seed), Partnerships()
        self.lines, self.fixtures = [], []
        self.rules = self._rules()

    def sometimes(self, chance):
        return not self.plain and self.dice.random() < chance

    def _rules(self):
        pick = self.dice.choice
        rules = Rules(event=self.event, method=pick(list(Method)))
        if self.kind.has_teams:
            vp = pick(["", "none", "discrete"] + ["0,1,2,4,9"] * (not self.plain))
            method = pick(list(MatchMethod)) if self.sometimes(0.3) else MatchMethod.IMPS
            rules = replace(rules, vp=vp, match_method=method)
        if self.kind.is_swiss and self.sometimes(0.5):
            rules = replace(rules, lists_byes=True, planned_rounds=5, bye_percent=50)
        return self.kind.fitted(rules, None)

    def facts(self):
        count = self.dice.choice([2, 4, 5] if self.event is Event.TEAMS else [6, 7])
        count = count if self.kind.has_matches else 9
        keys = [entrant_key(number) for number in range(1, count + 1)]
        if self.kind.is_swiss:
            self._swiss(keys)
        elif self.kind.has_teams:
            for at, sides in enumerate(combinations(keys, 2)):
                self._match(sides, range(3 * at + 1, 3 * at + 4), at + 1, at + 20)
        else:
            for board in range(1, 6):
                seated = self.dice.sample(keys, 8)
                for north, south, east, west in (seated[:4], seated[4:]):
                    pair = self.seats.of_players
                    self._line(board, pair(north, south), pair(east, west), None)
        entrants = tuple(map(self._entrant, keys))
        pairs = self.seats.pairs(entrants)
        if not self.kind.has_own_entrants:
            pairs = tuple(
                PairFacts(e.key, e.players, None, e.ranked, e.penalties) for e in entrants
            )
        return SessionFacts(
            pairs,
            tuple(map(BoardFacts.standard, sorted({line.board for line in self.lines}))),
            tuple(self.lines),
            self.rules,
            "Spring <Cup>",
            datetime.date(2025, 3, 10),
            entrants=entrants if self.kind.has_own_entrants else (),
            fixtures=tuple(self.fixtures),
        )

    def _swiss(self, keys):
        dealt_again = self.sometimes(0.3)
        for number in (1, 2, 3):
            order, first = self.dice.sample(keys, len(keys)), 1 if dealt_again else 4 * number - 3
            if len(order) % 2 and self.kind.has_teams and self.sometimes(0.5):
                for at, sides in enumerate(combinations([order.pop() for _ in range(3)], 2)):
                    self._match(sides, [first + at], number, number, is_half=True)
            elif len(order) % 2:
                award = (Fraction(27, 2),) if self.sometimes(0.3) else None
                self.fixtures.append(Fixture(number, (order.pop(),), points=award))
            for sides in zip(order[::2], order[1::2], strict=True):
                self._match(sides, range(first, first + 4), number, number)

    def _match(self, sides, boards, round_, other_round, is_half=False):
        fixture = Fixture(round_, sides, len(boards), is_half=is_half)
        is_at_imps = self.kind.has_teams and self.rules.match_method is MatchMethod.IMPS
        if is_at_imps and self.sometimes(0.2):
            self.fixtures.append(replace(fixture, imps=(Fraction(17), Fraction(0))))
            return
        if self.sometimes(0.1):
            fixture = replace(fixture, points=(Fraction(25, 2), Fraction(0)))
        elif is_at_imps and self.sometimes(0.2):
            fixture = replace(fixture, carry_over=Fraction(-7, 2))
        is_void = self.kind.has_teams and self.sometimes(0.15)
        if is_void:
            fixture = replace(fixture, at_fault=self.dice.choice([(), sides[1:], sides]))
        if self.kind.is_swiss or fixture != Fixture(round_, sides, len(boards)):
            self.fixtures.append(fixture)
        if not self.kind.has_teams:
            for board in boards:
                self._line(board, *sides, round_)
            return
        for (ns, ew), number in ((sides, round_), (sides[::-1], other_round)):
            pairs = self._line_up(ns, Side.NS), self._line_up(ew, Side.EW)
            for at, board in enumerate(boards):
                self._line(board, *pairs, number, is_blank=is_void and at > 0)

    def _line_up(self, team, side):
        places = (1, 2) if side is Side.NS else self.dice.choice([(3, 4), (4, 5)])
        return self.seats.of_team(team, side, () if self.sometimes(0.15) else places)

    def _line(self, board, ns, ew, round_, is_blank=False):
        line = Line(board, ns, ew, TableResult.of_score(self.dice.choice(SCORES)), round=round_)
        if is_blank or self.sometimes(0.03):
            line = line._replace(result=PENDING)
        elif self.sometimes(0.03):
            line = line._replace(result=NOT_PLAYED)
        elif self.sometimes(0.08):
            ruling = Ruling.parse(self.dice.choice(RULINGS))
            line = line._replace(ruling=ruling, ruling_reason="Law 12 -- <late>")
        self.lines.append(line)

    def _entrant(self, key):
        size = {"team": 6, "pair": 2, "player": 1}[self.kind.entrant]
        players = [self._person(key.number, place) for place in range(size)]
        if self.kind.has_teams and self.sometimes(0.4):
            players[self.dice.randrange(4)] = NOBODY
        fine = PairPenalty(Fraction(10), Fraction(5), "Slow: twice")
        fine = replace(fine, victory_points=Fraction(3, 4)) if self.kind.has_matches else fine
        is_carried = self.kind.has_own_entrants and self.sometimes(0.2)
        return Entrant(
            key,
            () if self.sometimes(0.1) else tuple(players),
            self.dice.choice(TEAM_NAMES[: 2 if self.plain else None]) * self.kind.has_teams,
            not self.sometimes(0.1),
            (fine,) * self.sometimes(0.2),
            Fraction(-9, 4) * is_carried,
        )

    def _person(self, number, place):
        if self.sometimes(0.3):
            return Person(self.dice.choice(NAMES))
        name = f"{['Ann', 'Bob', 'Cat', 'Dan', 'Eve', 'Fay'][place]} Mc{'ABCDEFGHIJ'[number]}ee"
        return Person(name, f"9000{number}{place}", club_number=f"{number}{place}")
