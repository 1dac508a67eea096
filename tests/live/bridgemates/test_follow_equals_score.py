"""Whatever the file, the followed session ranks its pairs as `clubscore score` ranks the file."""

from dataclasses import replace

import pytest

from scoring.bridge.engine import score_session
from scoring.bridge.rules import Method
from scoring.formats.reading import read_parts
from scoring.models import editing
from scoring.queries.results import results_of
from tests.formats.test_bws import MOVEMENT, entry

OUTCOMES = [("4 S", "=", "N"), ("3 NT", "+1", "S"), ("2 H x", "-1", "E"), ("PASS", "", "")]
SWITCHED = [row | {"EWPair": row["EWPair"] + 3} for row in MOVEMENT[:6]] + [
    row | {"NSPair": row["EWPair"] + 3, "EWPair": row["NSPair"]} for row in MOVEMENT[6:]
]
TWO_SECTIONS = [row | {"Section": number} for row in MOVEMENT for number in (1, 2)]


def played(movement, changes=None):
    rows = []
    for n, row in enumerate(movement):
        ns, ew, (contract, result, seat) = row["NSPair"], row["EWPair"], OUTCOMES[n % 7 % 4]
        seats = {"PairNS": ns, "PairEW": ew, "Declarer": ew if seat == "E" else ns}
        place = {"Section": row["Section"], "Round": row["Round"], "Board": row["LowBoard"]}
        rows.append(entry(row["Table"], contract, result, seat, **seats, **place))
    for n, change in (changes or {}).items():
        rows[n] |= change
    return rows


def sections(first, second):
    rows = [{"ID": 1, "Letter": "A"} | first, {"ID": 2, "Letter": "B"} | second]
    return played(TWO_SECTIONS), {"RoundData": TWO_SECTIONS, "Section": rows}


NO_CONTRACT = {"Contract": "", "Result": ""}
REMARKS = {
    0: {"Remarks": "Wrong direction"},
    1: NO_CONTRACT | {"Remarks": "60%-40%"},
    2: {"Remarks": "50%-50%"},
    4: NO_CONTRACT | {"Remarks": "Not played"},
    5: NO_CONTRACT | {"Remarks": "Arbitral score"},
    7: {"Contract": "6 C xx", "Result": "-3", "NS/EW": "EW"},
    8: NO_CONTRACT | {"Remarks": "100%-0%"},
}
NIGHTS = {
    "remarks": (played(SWITCHED, REMARKS), {"RoundData": SWITCHED}),
    "pair zero": (
        played([row for row in MOVEMENT if row["EWPair"] != 3]),
        {"RoundData": [row | {"EWPair": row["EWPair"] % 3} for row in MOVEMENT]},
    ),
    "two sections": sections({}, {}),
    "two events": sections({"Session": 1}, {"Session": 2, "Letter": "A"}),
    "pairs change places": (
        played(SWITCHED, {3: {"PairNS": 6, "PairEW": 1, "Declarer": 6}}),
        {"RoundData": SWITCHED},
    ),
    "a board too many": ([*played(MOVEMENT), entry(Board=4), entry(2, result="+1", Board=4)], {}),
    "no movement": (played(MOVEMENT), {"RoundData": []}),
    "a faulty movement": (played(MOVEMENT), {"RoundData": [*MOVEMENT, MOVEMENT[0] | {"Round": 4}]}),
}


def rankings_of_file(hall):
    readings = read_parts(hall.path.read_bytes(), hall.path.name)
    return [score_session(each.facts).standings for each in readings]


def rankings_of_sessions(hall):
    return [
        results_of(each, for_staff=True).standings for each in hall.club.sessions.order_by("pk")
    ]


@pytest.mark.parametrize("name", NIGHTS)
def test_a_growing_file(hall, name):
    entries, tables = NIGHTS[name]
    for count in (0, 3, None):
        hall.restart()
        hall.write(*entries[:count], **tables)
    assert rankings_of_sessions(hall) == rankings_of_file(hall)


def test_the_other_program_changes_the_method_and_the_winners(hall):
    hall.write(Section=[{"ID": 1, "Letter": "A", "ScoringType": 1}])
    hall.write(
        *played(MOVEMENT), Section=[{"ID": 1, "Letter": "A", "ScoringType": 2, "Winners": 1}]
    )
    assert rankings_of_sessions(hall) == rankings_of_file(hall)


def test_rules_that_staff_have_changed_stay(hall):
    hall.write()
    with editing(hall.session) as edit:
        edit.session.stored_rules = replace(edit.session.rules, method=Method.CROSS_IMPS).as_dict()
        edit.session.save()
    hall.write(entry(), Section=[{"ID": 1, "Letter": "A", "ScoringType": 2}])
    assert hall.session.rules.method is Method.CROSS_IMPS


def test_a_change_of_movement_that_deletes_results(hall):
    hall.write(*played(MOVEMENT)[:5])
    changed = MOVEMENT[:3] + [
        row | dict.fromkeys(["LowBoard", "HighBoard"], row["Round"] + 2) for row in MOVEMENT[3:]
    ]
    later = played(changed, {n: {"ID": 10 + n} for n in range(3, 9)})
    hall.write(*later[:3], *later[6:], RoundData=changed)
    assert rankings_of_sessions(hall) == rankings_of_file(hall)
