"""Random nights of late, repeated and corrected results, repairs and undo, against a model.

`RESULT_NIGHTS=200 bin/test tests/live/test_random_results.py` plays more of them.
"""

import os
from dataclasses import dataclass, field
from random import Random

import pytest

from scoring.actions.boards import renumber_board
from scoring.actions.live.held import accept_entry, dismiss_entry
from scoring.actions.live.play import end_play, go_live
from scoring.actions.repairs import Reach, swap_direction
from scoring.actions.rulings import give_ruling
from scoring.actions.undo import undo
from scoring.bridge.engine import score_session
from scoring.bridge.rulings import Ruling
from scoring.models import Entry
from scoring.models.snapshot import Snapshot
from scoring.queries.live.entries import waiting_entries
from tests.cast import start_mitchell
from tests.live.tables import Table, type_on

NIGHTS = int(os.environ.get("RESULT_NIGHTS", "3"))
STEPS = 80
TRICKS = (9, 10, 11)  # few, so that results often agree. Every contract is 4S by North


@dataclass
class Line:
    pk: int
    table: int
    round: int
    board: int
    pairs: tuple[str, str]
    tricks: int | None = None
    is_ruled: bool = False
    arrivals: list = field(default_factory=list)  # (when, tricks, whether it was written)

    @property
    def is_blank(self):
        return self.tricks is None and not self.is_ruled

    @property
    def written_at(self):
        times = (at for at, tricks, wrote in self.arrivals if wrote and tricks == self.tricks)
        return max(times, default=0)


class Night:
    def __init__(self, club, seed):
        self.random = Random(seed)
        self.session = start_mitchell(club, 3, 3, 2)
        go_live(self.session, None)
        self.tables = {number: Table(self.session, number) for number in (1, 2)}
        self.lines = [
            Line(row.pk, row.table, row.round, row.board.number, (row.ns.label, row.ew.label))
            for row in self.session.rows.filter(table__in=[1, 2], round__in=[1, 2]).order_by("pk")
        ]
        self.is_live, self.last_edit = True, None
        self.unsent, self.sent = [], []  # of (line, entry, the line's result when it was written)
        self.statuses, self.arrived = {}, {}  # by id: the first answer, and when

    def row(self, line):
        return self.session.rows.get(pk=line.pk)

    def edited(self, line, **now):
        if was := {name: getattr(line, name) for name in now if getattr(line, name) != now[name]}:
            self.last_edit = line, was, self.session.changes.first().revision
            vars(line).update(now)

    def write_on_a_phone(self, line):
        entered = self.tables[line.table].ids().get(line.pk)
        corrects = entered and self.random.random() < 0.7
        entry = {
            "id": f"e{len(self.unsent) + len(self.sent)}",
            "session": self.session.get_absolute_url(),
            **{"round": line.round, "board": line.board, "ns": line.pairs[0], "ew": line.pairs[1]},
            **{"contract": "4S", "by": "N", "tricks": self.random.choice(TRICKS)},
            "replaces": entered if corrects else None,
        }
        self.unsent.append((line, entry, line.tricks))
        if self.random.random() < 0.7:
            self.deliver(line)

    def deliver(self, _):
        if not self.unsent:
            return
        line, entry, seen = self.unsent.pop(self.random.randrange(len(self.unsent)))
        self.sent.append((line, entry))
        key, tricks = entry["id"], entry["tricks"]
        current = self.tables[line.table].ids().get(line.pk)
        status = self.statuses[key] = self.tables[line.table].send(entry).status_code
        self.arrived[key] = len(self.sent)

        fits = (entry["board"], entry["ns"], entry["ew"]) == (line.board, *line.pairs)
        if not (self.is_live and fits):
            allowed = {202}
        elif line.is_blank or line.tricks == tricks:
            allowed = {200}
        elif line.is_ruled or self.has_gone_on(line) or not entry["replaces"]:
            allowed = {409}
        elif entry["replaces"] == current:
            allowed = {200}
        else:  # an older id is good only for a result that is still the one that the table saw
            allowed = {200, 409} if seen == line.tricks else {409}
        assert status in allowed
        if status == 200:
            line.arrivals.append((self.arrived[key], tricks, line.tricks != tricks))
            self.edited(line, tricks=tricks)
        elif line.tricks != tricks:
            assert key in [each.entry.key for each in waiting_entries(self.session)]

    def has_gone_on(self, line):
        later = [x for x in self.lines if x.table == line.table and x.round > line.round]
        return any(at > line.written_at for x in later if not x.is_blank for at, *_ in x.arrivals)

    def retry(self, _):
        if self.sent:
            line, entry = self.random.choice(self.sent)
            key, changes = entry["id"], self.session.changes.count()
            status = self.tables[line.table].send(entry).status_code
            assert self.session.changes.count() == changes
            if self.statuses[key] != 409:
                assert status == self.statuses[key]
            elif status == 200:  # a clash that has since come true
                assert line.tricks == entry["tricks"]
                self.statuses[key] = 200
                line.arrivals.append((self.arrived[key], line.tricks, False))

    def type_or_clear(self, line):
        tricks = self.random.choice([*TRICKS, None])
        type_on(self.row(line), f"4S N {tricks}" if tricks else "")
        self.edited(line, tricks=tricks)

    def rule_or_withdraw(self, line):
        give_ruling(self.row(line), None, None if line.is_ruled else Ruling.artificial(60, 40), "X")
        self.edited(line, is_ruled=not line.is_ruled)

    def swap(self, line):
        swap_direction(self.row(line), None, Reach.BOARD)
        self.edited(line, pairs=line.pairs[::-1])

    def renumber(self, line):
        old, new = line.board, line.board + 16  # which has the same markings
        renumber_board(self.row(line).board, None, new)
        for each in self.lines:
            each.board = new if each.board == old else each.board
        self.last_edit = None

    def take_back(self, _):
        if self.last_edit:
            line, was, revision = self.last_edit
            undo(self.session, None, revision)
            self.edited(line, **was)

    def end_or_resume(self, _):
        (end_play if self.is_live else go_live)(self.session, None)
        self.is_live = not self.is_live

    def decide(self, _):
        if waiting := waiting_entries(self.session):
            chosen = self.random.choice(waiting).entry
            line, entry = next(each for each in self.sent if each[1]["id"] == chosen.key)
            if self.random.random() < 0.5:
                dismiss_entry(self.session, chosen.pk)
                return
            accept_entry(self.session, None, chosen.pk, line.pk, self.row(line).version)
            self.statuses[chosen.key] = 200
            line.arrivals.append((self.arrived[chosen.key], entry["tricks"], True))
            self.edited(line, tricks=entry["tricks"])

    def step(self):
        weights = {
            **{self.write_on_a_phone: 12, self.deliver: 3, self.retry: 6, self.type_or_clear: 2},
            **{self.rule_or_withdraw: 0.7, self.swap: 1, self.renumber: 0.5, self.take_back: 2},
            **{self.decide: 2, self.end_or_resume: 0.3 if self.is_live else 8},
        }
        (act,) = self.random.choices(list(weights), list(weights.values()))
        act(self.random.choice(self.lines))


@pytest.mark.parametrize("seed", range(NIGHTS))
def test_a_random_night_ends_as_the_model_does(club, seed):
    night = Night(club, seed)
    rows = night.session.rows.filter(pk__in=[line.pk for line in night.lines]).order_by("pk")
    for _ in range(STEPS):
        night.step()
        stored = rows.values_list("tricks", "ns__number", "stored_ruling")
        assert [(tricks, str(ns), bool(ruling)) for tricks, ns, ruling in stored] == [
            (line.tricks, line.pairs[0], line.is_ruled) for line in night.lines
        ]
    assert sorted(Entry.objects.values_list("key", flat=True)) == sorted(night.statuses)
    afresh = score_session(Snapshot.of(night.session.pk).facts())
    stored = night.session.standings.values_list("points", flat=True)
    assert sorted(stored) == sorted(each.points for each in afresh.standings)
