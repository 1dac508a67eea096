import pytest

from scoring.actions.pairs import name_pairs


@pytest.fixture(autouse=True)
def mail_set_up(settings):
    """No worker runs in these tests, so mail stays in the outbox."""
    settings.EMAIL_HOST, settings.PUBLIC_URL = "127.0.0.1", "https://bridge.example"


@pytest.fixture
def ada(seven_tables):
    pair = seven_tables.pairs.get(number=1)
    name_pairs(seven_tables, None, {(pair.pk, "first_player"): "Ada Birch"})
    return seven_tables.club.players.get()
