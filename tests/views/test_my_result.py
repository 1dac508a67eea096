import datetime

import pytest

from tests.cast import import_text
from tests.pages import text_of

NIGHT = "board,ns,ew,score,ns names\n1,1,3,{},Zoë O’Dell & Finn Reed\n1,2,4,450,\n"


@pytest.fixture
def zoe(club):
    import_text(club, NIGHT.format(480), date=datetime.date(2025, 3, 10))
    import_text(club, NIGHT.format(420), date=datetime.date(2025, 3, 3))
    import_text(club, NIGHT.format(400), date=datetime.date(2025, 3, 17), publish=False)
    return club.players.get(name="Zoë O’Dell")


def test_the_latest_result_is_the_last_one_played_and_published(client, zoe):
    page = text_of(client.get(f"/clubs/riverside/players/{zoe.pk}/latest/"))
    assert "100.00% Equal 1st of 4 Tuesday Pairs, 10 March 2025, with Finn Reed." in page


@pytest.mark.parametrize("typed", ["zoe", "O'DELL", "odell zo", "Mrs O’Dell"])
def test_a_name_is_found_however_it_is_typed(client, zoe, typed):
    page = client.get("/clubs/riverside/players/", {"name": typed}).context["table"]
    assert list(page.data) == [zoe]


def test_a_member_with_no_published_result_is_not_listed(client, club, zoe):
    member = club.players.create(name="Kit Alder")
    assert "Kit Alder" not in client.get("/clubs/riverside/players/").text
    assert client.get(f"/clubs/riverside/players/{member.pk}/latest/").status_code == 404
