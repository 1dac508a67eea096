import pytest
from django.core.cache import cache

from scoring.printing.qr_code import qr_code
from scoring.printing.sheets import sheet_html
from tests.pages import pdf_text


def test_the_ranking_leads_to_the_session(client, settings, howell):
    path = howell.get_absolute_url()
    assert qr_code(f"http://club.test{path}") in sheet_html(howell, "ranking", "http://club.test")
    assert f"http://testserver{path}" in pdf_text(client.get(howell.url("sheet", "ranking")))
    settings.PUBLIC_URL = "https://scores.example"
    cache.clear()  # a new address means a restart
    assert f"https://scores.example{path}" in pdf_text(client.get(howell.url("sheet", "ranking")))


@pytest.mark.parametrize(
    ("host", "warns"),
    [("localhost:8000", True), ("127.0.0.1", True), ("[::1]:80", True), ("192.0.2.7:8000", False)],
)
def test_staff_are_told_when_no_phone_could_open_it(client, as_scorer, howell, host, warns):
    page, warning = howell.url("sheets"), "only this computer"
    assert (warning in as_scorer.get(page, HTTP_HOST=host).text) == warns
    assert warning not in client.get(page, HTTP_HOST=host).text
