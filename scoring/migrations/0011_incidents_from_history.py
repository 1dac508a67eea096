"""1.0.0 kept only what a repair did to the lines. Its history says what the repair was.

So each session's history is replayed, and every incident is added to the change that caused it,
which lets an undo of that change take the incident back too. No line is touched.
"""

import json
import re
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

Record = dict[str, Any]
Records = dict[str, Record]

REPAIRS = (
    r"^(Pair .+ (came in for|left before) round|Cancelled play from|Renumbered board"
    r"|Removed board|Recorded that .+ by mistake)"
)
EMPTY = dict.fromkeys(
    ["pair_id", "opponents_id", "board_id", "planned_board", "round", "back_in"]
) | {"missed": "", "void_results": False}
PARENTS = {"section_id": "section", "pair_id": "pair", "opponents_id": "pair", "board_id": "board"}
COLUMNS = {
    "section": ("Section", "stored_movement"),
    "board": ("Board", "number"),
    "pair": ("Pair", "section_id", "line", "number"),
}


class Replay:
    def __init__(self, apps: Apps, alias: str, session: int) -> None:
        def stored(model: str) -> Any:
            return apps.get_model("scoring", model).objects.using(alias)

        self.session, self.stored = session, stored("Incident")
        self.changes = list(stored("Change").filter(session=session).order_by("revision"))
        self.state: dict[str, Records] = {
            kind: {
                str(record["id"]): record
                for record in stored(model).filter(session=session).values("id", *columns)
            }
            for kind, (model, *columns) in COLUMNS.items()
        }
        self.present = {kind: set(records) for kind, records in self.state.items()}
        self.incidents: Records = {}
        for change in reversed(self.changes):
            self.move(change.after, change.before)

    def move(self, was: dict[str, Records], now: dict[str, Records]) -> None:
        for kind, records in self.state.items():
            for id_ in was.get(kind, {}):
                records.pop(id_, None)
            records.update(now.get(kind, {}))

    def run(self) -> None:
        by_revision = {change.revision: change for change in self.changes}
        for change in self.changes:
            was = dict(self.incidents)
            self.move(change.before, change.after)
            if undone := by_revision.get(change.undoes):
                for id_ in undone.after.get("incident", {}):
                    self.incidents.pop(id_, None)
                self.incidents |= undone.before.get("incident", {})
            else:
                self.read(change)
            self.keep_those_with_parents(self.state)
            for side, one, other in (
                (change.before, was, self.incidents),
                (change.after, self.incidents, was),
            ):
                if differing := {id_: each for id_, each in one.items() if other.get(id_) != each}:
                    side["incident"] = differing
            if was != self.incidents:
                change.save(update_fields=["before", "after"])
        self.keep_those_with_parents(self.present)
        self.stored.bulk_create(
            self.stored.model(id=int(id_), session_id=self.session, **record)
            for id_, record in self.incidents.items()
        )

    def keep_those_with_parents(self, parents: Any) -> None:
        self.incidents = {
            id_: record
            for id_, record in self.incidents.items()
            if all(
                record[column] is None or str(record[column]) in parents[kind]
                for column, kind in PARENTS.items()
            )
        }

    def add(self, **values: Any) -> None:
        """The id comes from the table, so that it is never given out again."""
        section = int(min(self.present["section"]))
        spare = self.stored.create(session_id=self.session, section_id=section, kind="")
        self.incidents[str(spare.pk)] = EMPTY | values
        spare.delete()

    def matching(self, **values: Any) -> Records:
        return {id_: each for id_, each in self.incidents.items() if values.items() <= each.items()}

    def read(self, change: Any) -> None:
        before, after = (state.get("row", {}) for state in (change.before, change.after))
        rows, summary = [*(before | after).values()], change.summary
        if found := re.fullmatch(r"Pair (\w+) (came in for|left before) round (\d+)", summary):
            if pair := self.pair_called(found[1], rows):
                self.read_absence(change, pair, int(found[3]), found[2] == "left before")
        elif (found := re.fullmatch(r"Cancelled play from round (\d+)", summary)) and rows:
            section, round_ = self.section_of(rows[0]["ns_id"]), int(found[1])
            self.add(kind="cancelled", section_id=section, round=round_, void_results=bool(after))
        elif re.match(r"(Renumbered|Removed) board \d", summary):
            for id_, board in change.before.get("board", {}).items():
                self.read_board(int(id_), board["number"])
        elif re.fullmatch(r"Recorded that .+ by mistake", summary) and after:
            row = after[min(after, key=int)]
            self.add(
                kind="wrong-board",
                section_id=self.section_of(row["ns_id"]),
                pair_id=row["ns_id"],
                opponents_id=row["ew_id"],
                board_id=row["board_id"],
            )
        elif summary.startswith("Changed the movement"):  # which made every board afresh
            sections = {self.section_of(row["ns_id"]) for row in after.values()}
            for section in sections | {*map(int, change.after.get("section", {}))}:
                for id_, each in self.matching(section_id=section).items():
                    if each["planned_board"]:
                        del self.incidents[id_]

    def section_of(self, pair: int) -> int:
        return int(self.state["pair"].get(str(pair), {}).get("section_id", 0))

    def pair_called(self, label: str, rows: list[Record]) -> int | None:
        for id_ in {row[side] for row in rows for side in ("ns_id", "ew_id")}:
            pair = self.state["pair"].get(str(id_))
            if pair and f"{pair['number']}{pair['line'].removeprefix('ALL')}" == label:
                return int(id_)
        return None

    def read_absence(self, change: Any, pair: int, round_: int, left: bool) -> None:
        after = change.after.get("row", {}).values()
        rulings = [row["stored_ruling"] for row in after if row["stored_ruling"]]
        missed = "sit-out" if not rulings else "plus" if "NP" in rulings[0] else "plus-and-minus"
        departures = self.matching(kind="left", pair_id=pair, back_in=None).items()
        ended = {id_: each for id_, each in departures if each["round"] <= round_}
        if not left and ended and any(not row["stored_ruling"] for row in after):
            self.incidents |= {id_: each | {"back_in": round_} for id_, each in ended.items()}
            return
        joined = "section" in change.after or "pair" in change.after
        kind = "left" if left else "joined" if joined else "late"
        if not left:  # a second arrival for an earlier round gave lines back
            for id_, each in self.matching(pair_id=pair).items():
                if (
                    each["kind"] != "left"
                    and each["missed"] == "sit-out"
                    and each["round"] > round_
                ):
                    self.incidents[id_] = each | {"round": round_}
                    return
        if kind != "late" or round_ > 1:
            section = self.section_of(pair)
            self.add(kind=kind, section_id=section, pair_id=pair, round=round_, missed=missed)

    def read_board(self, board: int, old_number: int) -> None:
        now = self.state["board"].get(str(board))
        for id_, section in self.state["section"].items():
            planned, earlier = old_number, self.matching(section_id=int(id_), board_id=board)
            earlier = {key: each for key, each in earlier.items() if each["planned_board"]}
            for key, each in earlier.items():
                planned = each["planned_board"]
                del self.incidents[key]
            seatings = json.loads(section["stored_movement"] or '{"seatings": []}')["seatings"]
            if not any(planned in seating[4] for seating in seatings):
                continue
            here = {"section_id": int(id_), "planned_board": planned}
            if self.matching(**here):  # the movement's board of that number is another
                continue
            if now is None:
                self.add(kind="removed", **here)
            elif now["number"] != planned:
                self.add(kind="renumbered", board_id=board, **here)


def find_incidents(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    alias = editor.connection.alias
    repairs = (
        apps.get_model("scoring", "Change").objects.using(alias).filter(summary__regex=REPAIRS)
    )
    for session in sorted(set(repairs.values_list("session", flat=True))):
        Replay(apps, alias, session).run()


class Migration(migrations.Migration):
    dependencies = [("scoring", "0010_incidents")]

    operations = [migrations.RunPython(find_incidents, migrations.RunPython.noop)]
