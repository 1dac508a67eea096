import re

import pytest

from tests.pages import table_rows, text_of
from tests.season import play, queries_for


@pytest.fixture
def ada(club):
    play(club, "2024-03-11", {7: "Ada Birch & Finn Reed"})
    play(club, "2024-03-12", {4: "Ada Birch & Finn Reed"})
    play(club, "2025-03-04", {1: "Finn Reed & Ada Birch"})
    play(club, "2025-03-11", {7: "Ada Birch & Kit Alder"})
    play(club, "2025-03-18", {4: "Ada Birch"}, publish=False)
    return club.players.get(name="Ada Birch")


def address(player):
    return f"/clubs/riverside/players/{player.pk}/"


def test_the_twelve_months_to_the_latest_result(client, ada):
    page = client.get(address(ada))
    assert "12 March 2024 to 11 March 2025" in text_of(page)
    assert "Average50.00% Sessions3" in text_of(page)
    assert ["Finn Reed2 sessions", "75.00%"] in table_rows(page)
    assert re.findall(r'cy="(.*?)"', page.text) == ["0.00%", "50.00%", "100.00%"]
    earlier = re.search(r'href="(.*?)">Earlier results', page.text)[1]
    assert "Average0.00% Sessions1" in text_of(client.get(address(ada) + earlier))


def test_an_imp_session_is_listed_but_not_plotted(client, club, ada):
    play(club, "2025-01-07", {7: "Ada Birch"}, method="butler")
    page = client.get(address(ada))
    assert "Average50.00% Sessions4" in text_of(page)
    assert "−10 IMPs" in text_of(page)  # 480 below the datum of 430
    assert page.text.count("<circle") == 3


def test_masterpoints_are_totalled_for_each_scale(client, club, ada):
    # Equal first of 14 pairs: ACBL pools 1.40 and 0.98, ABF 0.42 and 0.29.
    for scheme in ("acbl", "acbl", "abf"):
        play(club, "2025-01-07", {4: "Ada Birch"}, masterpoints=scheme)
    page = text_of(client.get(address(ada)))
    assert "ACBL club masterpoints, provisional2.38" in page
    assert "ABF green masterpoints, provisional0.36" in page


def test_a_hidden_player_has_no_page_and_is_not_named_as_a_partner(client, club, ada):
    finn = club.players.get(name="Finn Reed")
    club.players.filter(pk=finn.pk).update(hidden=True)
    assert client.get(address(finn)).status_code == 404
    page = client.get(address(ada)).text
    assert "Finn" not in page
    assert address(finn) not in page


def test_a_merged_players_address_leads_to_the_one_kept(client, ada):
    ada.former_names.create(former_id=9999, name="A Birch")
    assert client.get("/clubs/riverside/players/9999/").url == address(ada)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("last_day=soon", "That is not a date."),
        ("first_day=2025-01-02&last_day=2025-01-01", "The period ends before it starts."),
        ("last_day=2024-02-29", "1 March 2023 to 29 February 2024"),
        ("last_day=0001-01-01", "No results between these dates."),
        ("first_day=9999-12-31", "No results between these dates."),
    ],
)
def test_awkward_dates(client, ada, query, words):
    assert words in text_of(client.get(f"{address(ada)}?{query}"))


def test_more_sessions_take_no_more_queries(client, club, ada):
    few = queries_for(client, address(ada))
    for day in (11, 18, 25):
        play(club, f"2025-02-{day}", {1: f"Ada Birch & Guest {day}"})
    assert queries_for(client, address(ada)) == few
