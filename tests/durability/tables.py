"""Tables that keep sending results, as phones do: each is kept until it has an answer."""

import json
import threading
import time
from contextlib import suppress
from itertools import count

from scoring.actions.live.results import MOST_ENTRIES
from tests.durability.night import SERVER_GONE

STORED_FROM_TABLES = """
import json
print(json.dumps({
    "entries": sorted(Entry.objects.values_list("key", "state")),
    "changes": Change.objects.filter(source="phone").count(),
    "tricks": sorted(
        TravellerRow.objects.exclude(session__live_since=None).exclude(score=None)
        .values_list("table", "board__number", "tricks")
    ),
}))
"""
_CHANCE_OF_A_NEW_BOARD = 0.3  # otherwise the last is corrected
_SCORES = {7: 90, 8: 120, 9: 150, 10: 180, 11: 210}  # 1NT by North, at any vulnerability


def open_tables(installation):
    flags = ["--club", "riverside", "--movement", "mitchell", "--tables", 9, "--live", "--json"]
    return Tables(json.loads(installation.run("new", *flags))["tables"])


class Table:
    def __init__(self, number, path):
        self.number, self.path, self.ids = number, path, count()
        self.acknowledged, self.unanswered = [], None

    def last_by_board(self):
        return {sent["board"]: sent for sent in self.acknowledged}

    def check_and_catch_up(self, visitor, chance):
        """After a restart. Returns whether an unanswered result turned out to have been saved."""
        state = visitor.get(f"{self.path}state.json").json()
        self.session = state["session"]
        boards = [(each["round"], board) for each in state["rounds"] for board in each["boards"]]
        stored = {board["number"]: board["id"] for _, board in boards if board["entered"]}
        due = {board: sent["id"] for board, sent in self.last_by_board().items()}
        waiting = self.unanswered
        was_saved = bool(waiting) and stored.get(waiting["board"]) == waiting["id"]
        assert stored == due | ({waiting["board"]: waiting["id"]} if was_saved else {})

        self.schedule = [(round_, board["number"]) for round_, board in boards]
        if waiting:
            self.deliver(visitor)
        if self.acknowledged:  # as a phone would that had never heard the answer
            self.post(visitor, chance.choice(self.acknowledged))
        return was_saved

    def enter(self, visitor, chance):
        last, entered = self.acknowledged[-1:], len(self.last_by_board())
        sent = {"id": f"table{self.number}-{next(self.ids)}", "session": self.session}
        tricks = set(_SCORES)
        if last and (entered == len(self.schedule) or chance.random() > _CHANCE_OF_A_NEW_BOARD):
            entered, sent["replaces"] = entered - 1, last[0]["id"]
            tricks.remove(last[0]["tricks"])
        sent["round"], sent["board"] = self.schedule[entered]
        result = {"contract": "1NT", "by": "N", "tricks": chance.choice(sorted(tricks))}
        self.unanswered = sent | result
        self.deliver(visitor)

    def deliver(self, visitor):
        self.post(visitor, self.unanswered)
        self.acknowledged.append(self.unanswered)
        self.unanswered = None

    def post(self, visitor, sent):
        kind = {"Content-Type": "application/json"}
        answer = visitor.request("POST", f"{self.path}results/", json.dumps(sent), kind)
        assert answer.status == 200, answer.text
        assert answer.json()["score"] == _SCORES[sent["tricks"]]


class Tables:
    def __init__(self, listed):
        self.all = [Table(each["table"], each["path"]) for each in listed]
        self.retried, self.saved_unanswered, self.under_way = 0, 0, threading.Event()

    def check_and_catch_up(self, visitor, chance):
        for table in self.all:
            self.retried += bool(table.unanswered)
            self.saved_unanswered += table.check_and_catch_up(visitor, chance)

    def send_until_killed(self, visitor, tables, chance):
        with suppress(*SERVER_GONE):
            while with_room := [each for each in tables if len(each.acknowledged) < MOST_ENTRIES]:
                chance.choice(with_room).enter(visitor, chance)
                self.under_way.set()
                time.sleep(chance.uniform(0, 0.15))

    def check_each_arrived_once(self, installation):
        """Returns how many there were."""
        stored = json.loads(installation.python(STORED_FROM_TABLES))
        ids = sorted(sent["id"] for table in self.all for sent in table.acknowledged)
        assert stored["entries"] == [[id_, "saved"] for id_ in ids]
        assert stored["changes"] == len(ids)
        assert stored["tricks"] == sorted(
            [table.number, board, sent["tricks"]]
            for table in self.all
            for board, sent in table.last_by_board().items()
        )
        return len(ids)
