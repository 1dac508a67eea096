import pytest

from scoring.formats.reading import read_session
from scoring.formats.text import decode_text

WESTERN = [
    *("Zoë Müller", "Søren Bjørn Sæther", "Hélène Lefèvre", "José Muñoz García", "João Gonçalves"),
    *("Ann O’Neil – “Cup”", "Åsa Öberg", "Jürgen Weiß", "Þóra Guðmundsdóttir", "RENÉ MÜLLER"),
    *("Niccolò Cantù", "Benoît Lebœuf", "£5 Pairs, 7½ tables", "Seán Ó Súilleabháin"),
]
CENTRAL = [
    *("Łucja Wałęsa", "Jiří Dvořák", "Petr Kučera", "Anna Kamińska", "Ivo Petrović", "Pál Erdős"),
    *("Jan Śliwa & Żaneta Bąk", "Zdeněk Černý", "Ion Ţăranu", "Paweł Nowak"),
    *("Jan Kovač", "Ana Petrič", "Ion Mureşan"),
]
DOS = ["Jürgen Müller", "René Lefèvre", "Jörg Bär", "José García", "Søren Åberg", "Jörg Köhler"]


def decoded(text, encoding):
    warnings = []
    return decode_text(f"1,{text},2".encode(encoding), warnings)[2:-2], warnings


@pytest.mark.parametrize("name", [*WESTERN, " & ".join(WESTERN)])
def test_western_names_are_read_without_a_warning(name):
    assert decoded(name, "cp1252") == (name, [])


@pytest.mark.parametrize(
    ("name", "encoding", "words"),
    [
        *((name, "cp1250", "Windows-1250") for name in [*CENTRAL, " & ".join(CENTRAL)]),
        *((name, "cp850", "MS-DOS") for name in [*DOS, " & ".join(DOS)]),
        ("Jan Strauß", "cp850", "MS-DOS"),
        ("Jürgen Müller & René Bär", "cp437", "MS-DOS"),
        ("Łucja Wałęsa & Jiří Dvořák", "cp852", "MS-DOS 852"),
        ("Jürgen Müller & René Lefèvre", "mac-roman", "Mac Roman"),
        ("Иван Петров", "cp1251", "Cyrillic"),
    ],
)
def test_other_code_pages_are_recognised_with_a_warning(name, encoding, words):
    text, (warning,) = decoded(name, encoding)
    assert text == name
    assert words in warning


@pytest.mark.parametrize("name", ["MÃ¼ller", "M\ufffdller"])
def test_text_that_was_garbled_before_gets_a_warning(name):
    text, (warning,) = decoded(name, "utf-8")
    assert text == name
    assert "garbled" in warning


def test_lines_may_differ_in_their_encoding():
    assert decode_text("Zoë\n".encode() + "Wałęsa".encode("cp1250")) == "Zoë\nWałęsa"


@pytest.mark.parametrize(
    "text",
    [
        "board,ns,ew,score,ns names\n1,1,2,420,Łucja Wałęsa",
        '[Board "1"][ScoreTable "PairId_NS;PairId_EW;Score_NS;Names_NS"]\n1 2 420 "Łucja Wałęsa"',
        "<USEBIO><EVENT><PAIR><PAIR_NUMBER>1</PAIR_NUMBER><PLAYER><PLAYER_NAME>Łucja Wałęsa"
        "</PLAYER_NAME></PLAYER></PAIR><BOARD><BOARD_NUMBER>1</BOARD_NUMBER><TRAVELLER_LINE>"
        "<NS_PAIR_NUMBER>1</NS_PAIR_NUMBER><EW_PAIR_NUMBER>2</EW_PAIR_NUMBER><SCORE>420</SCORE>"
        "</TRAVELLER_LINE></BOARD></EVENT></USEBIO>",
    ],
    ids=["table", "pbn", "usebio"],
)
def test_every_reader_passes_the_warning_on(text):
    reading = read_session(text.encode("cp1250"), "night")
    assert reading.facts.pairs[0].names == "Łucja Wałęsa"
    assert "Windows-1250" in reading.warnings[0]
