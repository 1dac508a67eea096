import pytest

from scoring.bridge.movements.catalogue import Spec, build
from scoring.bridge.refusal import Refusal
from scoring.formats.movement_table import read_movement_table, write_movement_table

HOWELL = """round,table,ns,ew,boards
1,1,4,1,1-3
1,2,2,3,1-3
2,1,4,2,4-6
2,2,3,1,4-6
3,1,4,3,7-9
3,2,1,2,7-9
"""
SEATED = [
    (1, 1, "4", "1", (1, 2, 3)),
    (1, 2, "2", "3", (1, 2, 3)),
    (2, 1, "4", "2", (4, 5, 6)),
    (2, 2, "3", "1", (4, 5, 6)),
    (3, 1, "4", "3", (7, 8, 9)),
    (3, 2, "1", "2", (7, 8, 9)),
]


def read(text, encoding="utf-8"):
    return read_movement_table(text.encode(encoding), "Blue cards")


def rows(movement):
    return [(*row[:2], row.ns.label(), row.ew.label(), row.boards) for row in movement.seatings]


@pytest.mark.parametrize(
    "text",
    [
        HOWELL,
        HOWELL.replace(",", ";"),
        HOWELL.replace(",", "\t").replace("\n", "\r\n"),
        "Our cards\n\n" + HOWELL + "Checked in March\n",
        HOWELL.replace("round,table,ns,ew,boards", "Rd,Table No.,N/S Pair,East-West,Board Nos"),
        HOWELL.replace("-", " to "),
        HOWELL.replace("-", " – "),
        HOWELL.replace("1-3", '"1, 2 & 3"').replace("4-6", "4 5 6"),
        HOWELL.replace("1-3", "01-Mar").replace("4-6", "6-Apr"),
        HOWELL.replace("1,2,2,3", ",2,2,3"),
        HOWELL.replace("1,1,4,1,1-3", "1,1,4,1,1\n1,1,4,1,2\n1,1,4,1,3"),
        HOWELL + "3,3,5,bye,\n",
    ],
)
def test_however_it_is_written(text):
    movement = read(text)
    assert (rows(movement), movement.winners) == (SEATED, 1)


def test_unicode_text_from_excel():
    assert rows(read(HOWELL, "utf-16")) == SEATED


def test_a_mitchell_with_bare_numbers_has_two_lines_of_pairs():
    plain = write_movement_table(build(Spec("mitchell", 5))).replace("NS", "").replace("EW", "")
    movement = read(plain)
    assert (len(movement.pairs), movement.winners) == (10, 2)


@pytest.mark.parametrize(
    "spec",
    [Spec("mitchell", 7, None, 3, 1), Spec("howell", 5), Spec("hesitation", 5), Spec("web", 14)],
)
def test_a_download_reads_back(spec):
    movement = build(spec)
    again = read(write_movement_table(movement))
    assert (sorted(again.seatings), again.winners) == (sorted(movement.seatings), movement.winners)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2,2,3,1,4-6", "2,2,3,1,1-3", "Line 5: .*already played boards 1–3"),
        ("2,2,3,1,4-6", "2,2,3,4,10-12", "Line 5: .*pair 4 is at tables 1 and 2"),
        ("2,2,3,1", "2,1,3,1", "Line 5: .*used more than once"),
        ("2,2,3,1", "2,2,3,3", "Line 5: .*against itself"),
        ("2,2,3,1", "2,2,x,1", "Line 5, column “ns”: “x” is not a pair"),
        ("2,2,3,1", "2,2,,1", "Line 5, column “ns”: The pair number is missing"),
        ("2,2,3,1", "two,2,3,1", "Line 5: “two” is not a round"),
        ("4-6", "6-4", "Line 5: “6-4” is not a set of boards"),
        ("4-6", "04/06/2025", "Line 5: .*write 1 to 3"),
        ("4-6", "4,5,6", "Line 5: There are 7 cells"),
        ("4-6", "", "Line 5: The boards are missing"),
        ("table,", "room,", "Line 1: There is no “table” column"),
        (HOWELL, "round,table,ns,ew,boards", "no rounds"),
        (HOWELL, "hello", "No line of headings"),
    ],
)
def test_a_fault_is_refused_with_its_line(old, new, message):
    with pytest.raises(Refusal, match=message):
        read(new.join(HOWELL.rsplit(old, 1)))
