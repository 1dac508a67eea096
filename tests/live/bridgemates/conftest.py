import pytest

from tests.live.bridgemates.hall import Hall
from tests.live.bridgemates.stand_in import CLUB_ID, KEY, StandIn


@pytest.fixture
def hall(club, tmp_path):
    return Hall(club, tmp_path / "night.bws")


@pytest.fixture
def devices(settings):
    stand_in = StandIn()
    settings.BRIDGEMATE_URL, settings.BRIDGEMATE_CLUB = stand_in.url, ""
    settings.BRIDGEMATE_ID, settings.BRIDGEMATE_KEY = CLUB_ID, KEY
    yield stand_in
    stand_in.close()
    assert stand_in.invalid == []
