import pytest

from scoring.actions.identity import set_badge, set_colour
from scoring.actions.importing import import_session
from scoring.formats.badge import read_badge
from tests.benchmarks.stock import CLUB_NIGHT, CONGRESS, facts_of
from tests.page_weight import LIMIT, downloads, result_pages
from tests.pictures import noise


@pytest.mark.parametrize("size", [CLUB_NIGHT, CONGRESS])
def test_a_result_page_with_its_assets_is_under_100_kb(client, club, size):
    set_colour(club, "#1d3f72")
    set_badge(club, read_badge(noise()))
    facts = facts_of(size)
    session = import_session(club, None, facts, publish=True)

    def fetch(path):
        response = client.get(path, headers={"Accept-Encoding": "gzip"})
        assert response.status_code == 200, path
        return response.getvalue()

    pair = facts.label(facts.counted_by_board[1][0].ns)
    for name, page in result_pages(session.get_absolute_url(), pair).items():
        sizes = downloads(fetch, page)
        assert {"css", "js", "woff2", "webp"} <= {path.rpartition(".")[2] for path in sizes}
        assert sum(sizes.values()) < LIMIT, (name, sizes)
