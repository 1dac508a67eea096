"""Random repairs and undos, in any order, against a model of who played what.

`REPAIR_NIGHTS=2000` runs more of them.
"""

import os
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scoring.actions import attendance, boards, incidents, repairs
from scoring.actions.movement_change import change_movement
from scoring.actions.sessions import start_session
from scoring.actions.undo import undo
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.night import Missed
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import Rules
from scoring.bridge.rulings import UNSCORED, Artificial, Ruling
from scoring.bridge.seats import Side
from scoring.bridge.table_result import TableResult
from scoring.models.snapshot import Snapshot
from scoring.queries.live.schedule import section_schedule
from tests.actions.model_night import MOVING, PLAYS, STATIONARY, TABLES, VOID, ModelNight
from tests.cast import TUESDAY

NIGHTS = int(os.environ.get("REPAIR_NIGHTS", "10"))


def cards_of(session):
    cards = {}
    for line in Snapshot.of(session.pk).facts().lines:
        for side in Side:
            key, other = (line.board, line.pair(side).label()), line.pair(side.other).label()
            award = line.ruling and line.ruling.award(side)
            if isinstance(award, Artificial):
                card = award.percent
            elif line.ruling == Ruling(UNSCORED, UNSCORED):
                card = other, VOID
            elif award == UNSCORED:
                continue
            else:
                card = other, line.result.score or PLAYS
            assert key not in cards, f"{key} is on the traveller twice"
            cards[key] = card
    return cards


def meetings_of(session):
    numbers = dict(session.boards.values_list("pk", "number"))
    return {
        (each.round.number, each.table): (
            each.ns.key.label(),
            each.ew.key.label(),
            [numbers[pk] for pk in each.board_ids],
        )
        for each in session.meetings.select_related("round", "ns__section", "ew__section")
    }


def check_meetings(session, model):
    assert meetings_of(session) == model.meetings()
    assert [each.number for each in session.rounds.all()] == model.rounds()
    for row in session.rows.select_related("board", "meeting__round", "ns__section", "ew__section"):
        place = row.meeting and (row.meeting.round.number, row.meeting.table)
        assert place == model.place_of(row.board.number, {row.ns.key.label(), row.ew.key.label()})
    playing = {
        (each.number, pair.key.label())
        for each in section_schedule(session.sections.get())
        for meeting in each.meetings
        for pair in meeting.pairs
        if not meeting.is_cancelled
    }
    assert playing == model.present()


class Director:
    """Each step does one thing to the session, and returns the facts that it changes."""

    def __init__(self, club, dice):
        self.dice, self.model, self.done = dice, ModelNight(), {}
        layout = mitchell(TABLES, 5, 2)
        self.session = start_session(
            club, None, title="Pairs", date=TUESDAY, rules=Rules(winners=2), layout=layout
        )
        self.section = self.session.sections.get()

    def take_a_step(self):
        steps = [self.arrive, self.leave, self.cancel, self.renumber, self.remove_board, self.swap]
        steps += [self.change_movement, self.wrong_board, self.take_back]
        step = self.dice.choice([*steps, self.leave, *[self.score, self.undo] * 3])
        changed = step() or {}
        facts = self.model.facts
        self.done.setdefault(
            self.session.changes.first().revision, {k: facts.get(k) for k in changed}
        )
        self.model.facts = {k: v for k, v in (facts | changed).items() if v is not None}
        assert cards_of(self.session) == self.model.cards(), step.__name__
        check_meetings(self.session, self.model)

    def pair(self, label):
        return self.session.pairs.get(number=label[0], line=label[1:])

    def board(self, planned):
        return self.session.boards.get(number=self.model.number(planned))

    def any_seat(self):
        return self.dice.choice([s for s in self.model.seats() if self.model.number(s[0])])

    def any_absence(self):
        label = self.dice.choice([*STATIONARY[:2], *MOVING[:3]])
        return label, self.dice.randint(2, 5), self.dice.choice(list(Missed))

    def arrive(self):
        label, round_, missed = self.any_absence()
        if round_ < self.model.facts.get(("left", label), (99,))[0]:
            attendance.arrive_late(self.section, None, self.pair(label).key, round_, missed)
            return {("late", label): (round_, missed)}
        return None

    def leave(self):
        label, round_, missed = self.any_absence()
        if round_ > self.model.facts.get(("late", label), (0,))[0]:
            attendance.leave_early(self.pair(label), None, round_, missed)
            return {("left", label): (round_, missed)}
        return None

    def cancel(self):
        round_, void = self.dice.randint(3, 5), self.dice.choice([False, True])
        attendance.cancel_rounds(self.section, None, round_, void_results=void)
        return {("cancelled", round_): void}

    def renumber(self):
        planned = self.any_seat()[0]
        number = self.dice.choice([planned, planned + 20, planned + 40])
        boards.renumber_board(self.board(planned), None, number)
        return {("board", planned): None if number == planned else number}

    def remove_board(self):
        planned = self.any_seat()[0]
        if list(self.model.all("board").values()).count(0) < 3:
            boards.remove_board(self.board(planned), None)
            results = [key for key in self.model.facts if key[0] in ("score", "wrong")]
            return {key: None for key in results if key[1] == planned} | {("board", planned): 0}
        return None

    def swap(self):
        if rows := list(self.session.rows.order_by("board__number", "pk")):
            repairs.swap_direction(
                self.dice.choice(rows), None, self.dice.choice(list(repairs.Reach))
            )

    def change_movement(self):
        """To one that has a place for every result, so that the model need not guess."""
        shape = self.dice.randint(4, 5), self.dice.randint(2, 3)
        if self.has_room(self.model.facts | {("movement",): shape}):
            change_movement(self.section, None, mitchell(TABLES, *shape), {})
            kept = {board for board, *_ in ModelNight({("movement",): shape}).seats()}
            renumbered = [board for (board,), number in self.model.all("board").items() if number]
            return {("board", b): None for b in renumbered if b not in kept} | {
                ("movement",): shape
            }
        return None

    @staticmethod
    def has_room(facts):
        night = ModelNight(facts)
        seats = {(board, ns): ew for board, _, ns, ew in night.seats()}
        seated = [(board, pair) for board, *pairs in night.all("wrong") for pair in pairs]
        for board, ns, ew in night.all("wrong"):
            if seats.get((board, ns)) == ew or not night.meeting_round(ns, ew):
                return False
            if board not in {planned for planned, _ in seats}:
                return False
        for board, ns in night.all("score"):
            if (board, ns) not in seats:
                return False
            seated += [(board, ns), (board, seats[board, ns])]
        return len(set(seated)) == len(seated)

    def score(self):
        planned, _, ns, ew = self.any_seat()
        card = self.model.cards().get((self.model.number(planned), ns))
        if card == (ew, PLAYS):
            pairs = [self.pair(ns), self.pair(ew)]
            row = self.board(planned).rows.get(ns__in=pairs, ew__in=pairs)
            row.result = TableResult.of_score(self.dice.choice([90, 110, -120]))
            row.save()
            return {("score", planned, ns): row.score}
        return None

    def wrong_board(self):
        planned, (_, _, ns, ew) = self.any_seat()[0], self.any_seat()
        fact = {("wrong", planned, ns, ew): 110}
        if not fact.keys() & self.model.facts.keys() and self.has_room(self.model.facts | fact):
            result = TableResult.of_score(110)
            repairs.record_wrong_board(
                self.board(planned), None, self.pair(ns), self.pair(ew), result
            )
            return fact
        return None

    def take_back(self):
        if standing := list(self.session.incidents.all()):
            each = self.dice.choice(standing)
            if each.kind == "wrong-board":
                planned = next(
                    board
                    for board, *_ in self.model.all("wrong")
                    if self.model.number(board) == each.board.number
                )
                key = "wrong", planned, each.pair.label, each.opponents.label
            elif each.planned_board:
                key = "board", each.planned_board
            else:
                key = each.kind, each.pair.label if each.pair else each.round
            incidents.take_back(each, None)
            return {key: None}
        return None

    def undo(self):
        """Any change. It may be refused, but the latest may not."""
        revisions = [revision for revision in self.done if revision > 1]
        if not revisions:
            return None
        revision = self.dice.choice(revisions)
        facts = self.model.facts | self.done[revision]
        facts = {key: value for key, value in facts.items() if value is not None}
        if not self.is_consistent(facts):
            return None
        with suppress(*[Refusal] * (revision != revisions[-1])):
            undo(self.session, None, revision)
            return self.done[revision]

    def is_consistent(self, facts):
        night = ModelNight(facts)
        in_order = all(
            facts.get(("late", pair), (0,))[0] < round_
            for (pair,), (round_, _) in night.all("left").items()
        )
        return in_order and self.has_room(facts)


@pytest.mark.django_db
@settings(
    max_examples=NIGHTS,
    deadline=None,
    derandomize="REPAIR_NIGHTS" not in os.environ,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(dice=st.randoms(use_true_random=True))
def test_any_order_of_repairs_and_undos_gives_the_night_that_was_played(club, dice):
    with transaction.atomic():
        director = Director(club, dice)
        for _ in range(16):
            director.take_a_step()
        transaction.set_rollback(True)
