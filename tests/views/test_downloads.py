import pytest

from scoring.formats.reading import read_session
from scoring.formats.writing import EXPORTS
from tests.cast import import_text

TABLE = '''board,ns,ew,score,ns names,ns member 1,title
1,1,2,430,Ada Birch & Finn Reed,900001,"../Café ""Cup"""
1,3,4,-50
1,5,6,
'''


@pytest.fixture
def session(club):
    return import_text(club, TABLE)


@pytest.mark.parametrize("kind", EXPORTS)
def test_only_staff_get_membership_numbers(session, client, as_outsider, as_scorer, kind):
    address = f"{session.get_absolute_url()}export/{kind}/"
    for visitor, number in ((client, ""), (as_outsider, ""), (as_scorer, "900001")):
        response = visitor.get(address)
        ada = read_session(response.content, kind).facts.pairs[0].players[0]
        assert (ada.name, ada.national_number) == ("Ada Birch", number)
    name = f"2021-09-21-cafe-cup.{EXPORTS[kind].extension}"
    assert response["Content-Disposition"] == f'attachment; filename="{name}"'


def test_results_json_has_no_numbers_even_for_staff(session, as_director):
    text = as_director.get(session.url("results-json")).text
    assert ("Ada Birch" in text, "900001" in text) == (True, False)


def test_the_page_lists_each_download_with_its_notes(session, client):
    page = client.get(session.url("downloads")).text
    assert all(f"export/{kind}/" in page for kind in EXPORTS)
    assert "1 line has no result yet" in page


def test_an_unknown_format_is_not_found(session, client):
    assert client.get(f"{session.get_absolute_url()}export/doc/").status_code == 404
