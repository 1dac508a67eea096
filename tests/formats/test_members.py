import datetime

import pytest

from scoring.bridge.facts import Person
from scoring.bridge.refusal import Refusal
from scoring.formats.members import looks_like_members, read_members
from scoring.formats.table.templates import traveller_template
from tests.formats.workbooks import workbook

BOTH = [Person("Ada Birch", "900001"), Person("Zoë Reed", "0042")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
@pytest.mark.parametrize(
    "text",
    [
        "name,national number\nAda Birch,900001\nZoë Reed,0042",
        'EBU No.,Full Name,Phone\n900001.0,"Birch, Ada",1\n\n0042,"Reed, Zoë",2',
        "Members\n\nSURNAME;FIRST NAME;ACBL #\nBirch;Ada;900.001\nReed;Zoë;'0042",
        "Name\tSurname\tMembership number\nAda\tBirch\t9.00001E+05\nZoë Reed\tReed\t0042",
        'Number,Player,EBU\n1,Ada Birch,"900,001"\n2,Zoë Reed,0042',
        "Name,Position,EBU\nAda Birch,Chair,900001\nZoë Reed,,0042",
        "Name,Board,EBU\nAda Birch,Yes,900001\nZoë Reed,No,0042",
    ],
)
def test_lists_as_people_save_them(text, encoding):
    assert looks_like_members(text.encode(encoding))
    assert read_members(text.encode(encoding), "list") == (BOTH, [])


@pytest.mark.parametrize(
    ("text", "national", "club"),
    [
        ("Member No,Name,EBU\n7,Al Day,900001", "900001", "7"),
        ("Club No,Name,Membership number\n70001,Al Day,41", "41", "70001"),
        ("Member No,Name\n7,Al Day", "", "7"),
        ("Member No,Name\n900001,Al Day", "900001", ""),
        ("EBU No,Name\n7,Al Day", "7", ""),
    ],
)
def test_which_number_a_column_holds(text, national, club):
    assert read_members(text.encode(), "list") == ([Person("Al Day", national, None, club)], [])


def test_surnames_with_initials():
    text = b"Surname,Initials\nBirch,A J\n"
    assert looks_like_members(text)
    assert read_members(text, "list") == ([Person("A J Birch")], [])


def test_guests_may_share_the_guest_number():
    members, _ = read_members(b"Name,EBU\nAl Day,88888888\nJo Lee,88888888\n", "list")
    assert members == [Person("Al Day"), Person("Jo Lee")]


@pytest.mark.parametrize("cell", ["Al & Jo Day", "Al and Jo Day", '"Al Day\nJo Lee"'])
def test_two_people_on_a_line_are_not_one_member(cell):
    members, warnings = read_members(f"Name\n{cell}\nEd Fox\n".encode(), "list")
    assert members == [Person("Ed Fox")]
    assert "is two people" in warnings[0]


def test_an_over_long_name_or_number_does_not_cost_the_list():
    text = f"Name,EBU\n{'x' * 121},1\nAl Day,{'7' * 31}\n"
    members, warnings = read_members(text.encode(), "list")
    assert members == [Person("Al Day")]
    assert len(warnings) == 2


def test_a_ranking_is_not_a_members_list():
    assert not looks_like_members(b"Position,Names\n1,Al Day & Jo Lee\n2,Ed Fox & Bo Li\n")


def test_a_lone_column_keeps_its_commas():
    members, _ = read_members(b"Name\nBirch, Ada\nFinn Reed, Jr.\n", "list")
    assert members == [Person("Ada Birch"), Person("Finn Reed, Jr.")]


def test_a_total_is_not_a_member():
    members, warnings = read_members(b"Name,EBU\nAl Sumner,7\nTotal:,7\n", "list")
    assert members == [Person("Al Sumner", "7")]
    assert warnings == ["Line 3: “Total:” is not a member. Skipped."]


def test_a_word_is_not_a_number():
    members, warnings = read_members(b"Name,ACBL\nAl,pending\nJo,pending\nEd,K123456\n", "list")
    assert members == [Person("Al"), Person("Jo"), Person("Ed", "K123456")]
    assert warnings[0] == "Line 2: “pending” is not a membership number, and is left out."


def test_a_workbook():
    rows = [["Name", "EBU", "Joined"], ["Birch, Ada", 900001.0, datetime.date(2020, 1, 1)]]
    data = workbook(Notes=[["Subs are due"]], List=[*rows, ["Zoë Reed", "0042"], [None, 7]])
    assert looks_like_members(data)
    assert read_members(data, "list") == (BOTH, ["Sheet “List”, row 4: There is no name. Skipped."])


def test_namesakes_are_kept_and_repeats_are_not():
    members, warnings = read_members(b"name,ebu\nAl Day,1\nAl Day,2\nAL DAY,1\n", "list")
    assert members == [Person("Al Day", "1"), Person("Al Day", "2")]
    assert warnings == ["Line 4: AL DAY is already on line 2. Skipped."]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,EBU,ACBL\nAl Day,1,2", "Either “EBU” or “ACBL” could be the membership number"),
        ("name,player\nAl Day,Jo Lee", "Either “name” or “player” could be the name"),
        ("name,ebu\nAl Day,1\nJo Lee,1", "Line 3: Jo Lee has the number 1, and so has Al Day"),
        ("name,ebu\nAl Day,9.00E+05", "column “ebu”: A spreadsheet has shortened"),
        ("name,ebu\nBirch, Ada,1", "needs quotation marks"),
        ("Al Day,1", "No line of headings"),
        ("name,ebu", "no names"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=f"^list: .*{cause}"):
        read_members(text.encode(), "list")


def test_results_are_not_a_members_list():
    others = [b"board,ns,ew,score,name\n1,1,2,430,Al", b"%PDF", b"", traveller_template("xlsx")]
    assert not any(map(looks_like_members, others))
