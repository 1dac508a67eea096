"""The table's page as it is served. Its behaviour is tested in `tests/browser/`."""

import re
from pathlib import Path

from django.contrib.staticfiles import finders

from scoring.actions.identity import set_badge, set_colour
from scoring.actions.live.cards import replace_codes
from scoring.formats.badge import read_badge
from tests.page_weight import downloads
from tests.pictures import noise

LIMIT = 60_000
# Safari 12, on the last phones with a 320px screen, has none of these. Plain http lacks the rest.
TOO_NEW = r"\?\.|\?\?|\|\|=|&&=|catch \{|\.at\(|replaceAll|replaceChildren|\(\?<|structuredClone"
NEEDS_HTTPS = r"randomUUID|\.subtle|serviceWorker|wakeLock|navigator\.locks"


def card(session):
    return session.live_tables.get(number=3).card


def first_visit(client, session, **headers):
    def fetch(path):
        response = client.get(path, headers=headers)
        assert response.status_code == 200, path
        return response.getvalue()

    page = card(session).get_absolute_url()
    return downloads(fetch, page) | downloads(fetch, f"{page}state.json")


def test_a_first_visit_is_under_60_kb(client, live):
    set_colour(live.club, "#1d3f72")
    set_badge(live.club, read_badge(noise()))
    sizes = first_visit(client, live, accept_encoding="gzip")
    assert {"css", "js", "json", "webp"} <= {path.rpartition(".")[2] for path in sizes}
    assert sum(sizes.values()) < LIMIT, sizes


def test_the_page_and_its_files_are_under_60_kb_even_uncompressed(client, live):
    sizes = first_visit(client, live)
    assert sum(size for path, size in sizes.items() if not path.endswith(".json")) < LIMIT, sizes


def test_its_scripts_suit_an_old_phone_on_plain_http(client, live):
    scripts = [path for path in first_visit(client, live) if path.endswith(".js")]
    assert len(scripts) > 10
    for path in scripts:
        assert not re.findall(f"{TOO_NEW}|{NEEDS_HTTPS}", client.get(path).getvalue().decode()), (
            path
        )


def colours(name):
    """Each token's value in the light, and then in the dark."""
    roots = re.findall(r":root \{(.*?)\}", Path(finders.find(name)).read_text(), re.DOTALL)
    return [dict(re.findall(r"(--[\w-]+): (#\w+);", root)) for root in roots[:2]]


def test_its_colours_are_those_of_every_other_page():
    for own, usual in zip(colours("css/table.css"), colours("css/base.css"), strict=True):
        assert own
        assert own.items() <= usual.items()


def test_a_code_is_forgiven_its_case(client, live):
    code = card(live).code
    assert f'data-path="/t/{code}/"' in client.get(f"/t/{code.upper()}/").text


def test_a_wrong_code_is_told_what_to_do(client, live):
    response = client.get("/t/222222222/")
    assert response.status_code == 404
    assert "Check it against the card" in response.text


def test_a_replaced_code_opens_the_page_and_does_not_give_away_the_new_one(client, live):
    old = card(live).get_absolute_url()
    replace_codes(live.club, live.club.table_cards.all())
    page = client.get(old).text
    assert f'data-path="{old}"' in page
    assert card(live).code not in page
