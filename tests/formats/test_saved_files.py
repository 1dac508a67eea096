"""However a table is saved, it is the same session."""

import unicodedata

import pytest

from scoring.bridge.refusal import Refusal
from scoring.formats.reading import read_session

HEADINGS = "board,ns,ew,contract,by,lead,tricks,score,ns names\n"
FIRST = "1,1,3,3NT,N,DA,10,430,Zoë Brontë & Sean O’Neil\n"
SECOND = "1,2,4,4Sx,E,HT,9,100,\n"
CLEAN = HEADINGS + FIRST + SECOND

SAVED = {
    encoding: CLEAN.encode(encoding)
    for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "windows-1252")
} | {
    name: text.encode()
    for name, text in {
        "semicolons": "sep=;\n" + CLEAN.replace(",", ";"),
        "tabs": CLEAN.replace(",", "\t"),
        "windows": CLEAN.replace("\n", "\r\n") + "\x1a",
        "old mac": CLEAN.replace("\n", "\r"),
        "padded": CLEAN.replace(",", " ,\u00a0"),
        "title rows": "Riverside Club; Tuesday; pairs\n\nBoards 1-24,,\n" + CLEAN,
        "empty rows": CLEAN.replace("\n", "\n,,,,\n\n"),
        "empty columns": "," + CLEAN.replace("\n", ",,\n,"),
        "repeated headings": HEADINGS + FIRST + HEADINGS + SECOND,
        "decomposed": unicodedata.normalize("NFD", CLEAN),
        "other headings": "Bd.,N/S,EW Pair,BID,Declarer,Ld,Tricks Made,Score,N-S Players,NS %\n"
        + FIRST
        + SECOND,
        "words and symbols": CLEAN.replace("N,DA", "north,A♦").replace("4Sx,E,HT", "4♠X,East,h10"),
    }.items()
}


@pytest.mark.parametrize("name", SAVED)
def test_same_session(name):
    reading = read_session(SAVED[name], "night.csv")
    assert reading == read_session(CLEAN.encode(), "night.csv")
    assert [line.result.score for line in reading.facts.lines] == [430, 100]
    assert reading.facts.pairs[0].names == "Zoë Brontë & Sean O’Neil"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "workbook is damaged"),
        (HEADINGS.encode() + b"1,\x00\x01,2", "Line 2: There is a control character"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
    ],
)
def test_files_that_are_not_text(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_session(data, "night.csv")
