import pytest

from tests.live.bridgemates.hall import Hall


@pytest.fixture
def hall(club, tmp_path):
    return Hall(club, tmp_path / "night.bws")
