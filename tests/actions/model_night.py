"""A simple model of who played what, which shares no code with the repairs.

It is a five-table Mitchell, worked out by arithmetic. Results are kept by the movement's board and
the stationary pair, since that is where they stay when the movement changes. Directions are left to
the swap tests, except that a pair's award must be its own whichever way it sat.
"""

from dataclasses import dataclass, field

TABLES = 5
STATIONARY = [f"{table}NS" for table in range(1, TABLES + 1)]
MOVING = [f"{table}EW" for table in range(1, TABLES + 1)]
PLAYS, VOID = "to play", "void"


@dataclass
class ModelNight:
    """`facts` maps a key, such as ("left", "2EW"), to its value. An undo puts old values back."""

    facts: dict = field(default_factory=lambda: {("movement",): (5, 2)})

    def all(self, kind):
        return {key[1:]: value for key, value in self.facts.items() if key[0] == kind}

    def seats(self):
        """Each board, round, stationary pair and moving pair."""
        rounds, size = self.facts["movement",]
        for round_ in range(rounds):
            for table in range(TABLES):
                first = (table + round_) % TABLES * size
                for board in range(first + 1, first + size + 1):
                    yield board, round_ + 1, STATIONARY[table], MOVING[(table - round_) % TABLES]

    def number(self, board):
        """None once it is removed."""
        return self.facts.get(("board", board), board)

    def absence(self, pair, round_):
        first, missed = self.facts.get(("late", pair), (1, None))
        if round_ < first:
            return missed
        gone, missed = self.facts.get(("left", pair), (99, None))
        return missed if round_ >= gone else None

    def cancelled(self, round_):
        return [void for (first,), void in self.all("cancelled").items() if first <= round_]

    def meeting_round(self, ns, ew):
        return next((seat[1] for seat in self.seats() if seat[2:] == (ns, ew)), None)

    def rounds(self):
        return list(range(1, self.facts["movement",][0] + 1))

    def meetings(self):
        """For each round and table: the two pairs, and the numbers that their boards bear."""
        meetings = {}
        for board, round_, ns, ew in self.seats():
            *_, numbers = meetings.setdefault((round_, int(ns[0])), (ns, ew, []))
            numbers += filter(None, [self.number(board)])
        return meetings

    def place_of(self, number, pairs):
        """The round and table of a line that these pairs were due to play, or played by mistake."""
        for place, (ns, ew, numbers) in self.meetings().items():
            wrong = [self.number(board) for board, *met in self.all("wrong") if met == [ns, ew]]
            if {ns, ew} == pairs and number in numbers + wrong:
                return place
        return None

    def present(self):
        """Each round that is played, with each pair that is there for it."""
        return {
            (round_, pair)
            for round_ in self.rounds()
            for pair in STATIONARY + MOVING
            if not (self.cancelled(round_) or self.absence(pair, round_))
        }

    def cards(self):
        """For each board number and pair: the opponents and the score, an average, or PLAYS."""
        cards = {}

        def played(board, round_, pairs, score):
            outcome = VOID if any(self.cancelled(round_)) else score
            for pair, other in (pairs, pairs[::-1]):
                cards[self.number(board), pair] = other, outcome

        for (board, *pairs), score in self.all("wrong").items():
            played(board, self.meeting_round(*pairs), pairs, score)
        strays = set(cards)
        for board, round_, ns, ew in self.seats():
            number = self.number(board)
            if ("score", board, ns) in self.facts:
                played(board, round_, (ns, ew), self.facts["score", board, ns])
                continue
            if self.cancelled(round_):
                continue
            for pair, other in ((ns, ew), (ew, ns)):
                own, theirs = self.absence(pair, round_), self.absence(other, round_)
                if (number, pair) in strays:
                    continue
                if own == "plus-and-minus":
                    cards[number, pair] = 40
                elif own or theirs == "sit-out":
                    continue
                elif theirs or (number, other) in strays:
                    cards[number, pair] = 60
                else:
                    cards[number, pair] = other, PLAYS
        return {key: card for key, card in cards.items() if key[0]}
