import pytest

from scoring.formats.member_numbers import are_club_numbers, number_key
from scoring.formats.names import is_placeholder, read_names

BIRCH_AND_REED = ["Ada Birch", "Finn Reed"]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("Ada Birch & Finn Reed", BIRCH_AND_REED),
        ("Ada Birch &amp; Finn Reed", BIRCH_AND_REED),
        ("Ada Birch AND Finn Reed", BIRCH_AND_REED),
        ("Ada Birch, Finn Reed", BIRCH_AND_REED),
        ("Ada Birch\nFinn Reed", BIRCH_AND_REED),
        ("Ada Birch &\r\nFinn Reed", BIRCH_AND_REED),
        ("Ada Birch - Finn Reed", BIRCH_AND_REED),
        ("Ada Birch-Finn Reed", BIRCH_AND_REED),
        ("Birch, Ada;Reed, Finn", BIRCH_AND_REED),
        ("Birch, Ada / Reed, Finn", BIRCH_AND_REED),
        ("Birch, Ada\nReed, Finn", BIRCH_AND_REED),
        ("Birch, Ada, Reed, Finn", BIRCH_AND_REED),
        ("Ada & Finn Birch", ["Ada Birch", "Finn Birch"]),
        ("Birch, Ada and Finn", ["Ada Birch", "Finn Birch"]),
        ("Ada & Finn van der Berg", ["Ada van der Berg", "Finn van der Berg"]),
        ("Ada & Finn Alder-Pine", ["Ada Alder-Pine", "Finn Alder-Pine"]),
        ("Birch & van Berg", ["Birch", "van Berg"]),
        ("Guest & Finn Reed", ["Guest", "Finn Reed"]),
        ("Alder-Pine", ["Alder", "Pine"]),
        ("Alder-Pine & Reed", ["Alder-Pine", "Reed"]),
        ("Alder-Pine - Reed", ["Alder-Pine", "Reed"]),
        ("Alder-Pine;", ["Alder-Pine"]),
        ("Dev Alder-Pine", ["Dev Alder-Pine"]),
        ("Mary-Jo Birch-Dev Alder-Pine", ["Mary-Jo Birch", "Dev Alder-Pine"]),
        ("Finn Reed, Jr.", ["Finn Reed, Jr."]),
        ("Finn Reed, Jr., Ada Birch", ["Finn Reed, Jr.", "Ada Birch"]),
        ("Ada Birch, Di Reed", ["Ada Birch", "Di Reed"]),
        ("Di Birch-Finn Reed", ["Di Birch", "Finn Reed"]),
        ("Di Maggio-Reed", ["Di Maggio", "Reed"]),
        ("A.Birch, F.Reed", ["A.Birch", "F.Reed"]),
        ("Alder\N{NON-BREAKING HYPHEN}Pine", ["Alder", "Pine"]),
        ("", []),
    ],
)
def test_the_right_people_with_no_warning(cell, names):
    warnings = []
    assert read_names(cell, warnings.append) == names
    assert warnings == []


@pytest.mark.parametrize(
    ("cell", "warning"),
    [
        ("Birch, Ada", "is read as one player, Ada Birch"),
        ("Ada Birch Finn Reed", "is read as one player"),
        ("Alder-Pine-Reed", "is read as one player"),
        ("Mary-Jo & Finn Birch", "is read as Mary-Jo and Finn Birch"),
        ("Ada & Di Birch", "is read as Ada and Di Birch"),
        ("Ada Birch & Finn Reed & Kit Oak", "more than two people"),
    ],
)
def test_another_likely_reading_gets_a_warning(cell, warning):
    warnings = []
    read_names(cell, warnings.append)
    assert warning in warnings[0]


@pytest.mark.parametrize(
    "name", ["", "?", "Erased player", "NAME WITHHELD", "Unnamed player", "Guest 2", "No. 17"]
)
def test_placeholders(name):
    assert is_placeholder(name)


@pytest.mark.parametrize("name", ["Ann Guest", "Gary Player", "李 明", "Subhash"])
def test_real_names_are_not_placeholders(name):
    assert not is_placeholder(name)


@pytest.mark.parametrize(
    "number", ["88888888", "0", "000000", "99999", "9999999", "11111111", "-1", "guest", "-"]
)
def test_a_placeholder_number_is_no_number(number):
    assert number_key(number) == ""


def test_unlabelled_numbers_are_the_clubs_only_if_all_are_short():
    assert are_club_numbers(["1", "204", "88888888", ""])
    assert not are_club_numbers(["1", "900001"])
