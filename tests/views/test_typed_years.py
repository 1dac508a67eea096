import datetime

import pytest

from tests.cast import WORKED, import_text

LIMIT = "The year must be from 1925 to 2099."


@pytest.mark.parametrize("day", ["0025-03-04", "9999-03-04"])
def test_ladders_and_periods_state_the_limit(as_director, club, day):
    dates = {"first_date": day, "last_date": day}
    ladder = as_director.post(
        "/clubs/riverside/ladders/new/", {"name": "Cup", "by": "player"} | dates
    )
    assert LIMIT in ladder.text
    period = as_director.get("/clubs/riverside/masterpoints/").text
    assert period.count('min="1925-01-01" max="2099-12-31"') == 2


@pytest.mark.parametrize("year", [25, 9999])
def test_a_session_stored_with_such_a_year_still_opens(as_director, club, year):
    club.uses_handicaps = True
    club.save()
    session = import_text(club, (WORKED / "tuesday-howell.csv").read_text(), masterpoints="acbl")
    session.refresh_from_db()
    session.date = datetime.date(year, 12, 31)
    session.save()
    pair = session.standings.get(place=1).pair
    pair.first_player = club.players.create(name="Ada Birch")
    pair.save()
    record = f"players/{pair.first_player_id}/"
    for page in ("masterpoints/", record, f"sessions/{session.pk}/"):
        text = as_director.get(club.get_absolute_url() + page).text
        assert "Ada Birch" in text
        assert LIMIT not in text
