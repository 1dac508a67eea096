"""The QR table cards: their pages, their sheet, and the address on them."""

import re
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubscore.commands.hall_network import hall_network_words
from scoring.actions.live.cards import add_cards
from scoring.actions.live.play import end_play, go_live
from scoring.actions.sections import add_section
from scoring.forms.base import STALE
from scoring.models import ConnectorLink, FollowedFile, ReplacedCode
from scoring.printing.pdf import PdfUnavailable, Printer
from scoring.printing.qr_code import qr_code
from scoring.queries.live import network
from scoring.queries.live.network import Listener, own_sites
from tests.cast import PASSWORD, start_mitchell
from tests.page_forms import open_form
from tests.pages import pdf_pages, pdf_text

PAGE = "/clubs/riverside/table-cards/"
SHEET = f"{PAGE}cards.pdf"
HALL = "http://192.168.0.10:8000"
MOVED = "The printed table cards no longer lead here"
SHUT = "listening only on this computer"


@pytest.fixture
def laptop(monkeypatch):
    """Makes believe that the server listens as told, on a computer with these addresses."""

    def set_up(*addresses, host="0.0.0.0", port=8000):
        found = [each if isinstance(each, tuple) else (each, "wlan0") for each in addresses]
        monkeypatch.setattr(network, "_listener", Listener(host, port))
        monkeypatch.setattr(network, "interfaces", lambda: [("127.0.0.1", "lo"), *found])

    set_up("192.168.0.10")
    return set_up


@pytest.fixture
def dora(as_director, laptop):
    """At the laptop itself."""
    as_director.defaults["HTTP_HOST"] = "127.0.0.1:8000"
    return as_director


@pytest.fixture
def no_pango(monkeypatch):
    def refuse(self, html):
        raise PdfUnavailable

    monkeypatch.setattr(Printer, "to_pdf", refuse)


@pytest.fixture
def printed(club, dora, no_pango):
    add_cards(club, "A", 7)
    dora.get(SHEET)


def codes_of(club):
    return list(club.table_cards.values_list("code", flat=True))


def test_cards_are_made_before_any_session_and_keep_their_codes_when_more_are(dora, club):
    open_form(dora, PAGE).send(tables=3)
    first = codes_of(club)
    open_form(dora, PAGE).send(tables=5)
    assert (codes_of(club)[:3], len(codes_of(club))) == (first, 5)
    open_form(dora, PAGE).send(tables=2)
    assert "has those cards already" in dora.get(PAGE).text


def test_too_many_cards_are_refused(dora, club):
    assert "from 1 to 99" in open_form(dora, PAGE).send(tables=100).text
    assert not codes_of(club)


@pytest.mark.parametrize(("paper", "height"), [("A4", 842), ("Letter", 792)])
def test_the_pdf_has_two_cards_a_page_with_the_address_and_the_code(dora, club, paper, height):
    club.paper = paper
    club.save()
    add_cards(club, "A", 3)
    response = dora.get(SHEET)
    assert [round(page.mediabox.height) for page in pdf_pages(response)] == [height] * 2
    text = pdf_text(response).replace(" ", "")
    assert text.count("192.168.0.10:8000/t") == 3
    assert all(code in text for code in codes_of(club))


@pytest.mark.parametrize(
    ("public", "typed", "site"),
    [
        ("", "", HALL),
        ("", "10.0.0.2:8000", "http://10.0.0.2:8000"),
        ("https://scores.example.org", "10.0.0.2", "https://scores.example.org"),
    ],
)
def test_where_the_qr_code_leads(dora, club, no_pango, settings, public, typed, site):
    settings.PUBLIC_URL = public
    add_cards(club, "A", 1)
    assert qr_code(f"{site}/t/{codes_of(club)[0]}/") in dora.get(SHEET, {"address": typed}).text


@pytest.mark.parametrize("typed", ["http://a/b", "<b>", "a:99999", "[:::]", "ftp://a"])
def test_what_is_no_address_prints_nothing(dora, club, typed):
    add_cards(club, "A", 1)
    assert "Give an address with no path" in dora.get(SHEET, {"address": typed}).text
    assert not club.table_cards.get().printed_site


def test_a_replaced_card_is_printed_alone(printed, dora, club):
    card = club.table_cards.get(number=3)
    open_form(dora, f"{PAGE}{card.pk}/replace/").send()
    card.refresh_from_db()
    sheet = dora.get(SHEET, {"which": "new"}).text
    assert re.findall(r'short-code">([^<]+)', sheet) == [card.code_in_threes]
    assert "no such cards" in dora.get(SHEET, {"which": "new"}).text


def test_replacing_all_shuts_out_every_old_code(live, dora, club, client):
    old = codes_of(club)
    open_form(dora, f"{PAGE}replace/").send()
    assert {client.get(f"/t/{code}/state.json").status_code for code in old} == {404}
    assert {client.get(f"/t/{code}/state.json").status_code for code in codes_of(club)} == {200}


def test_a_stale_tab_does_not_replace_the_code_that_was_just_printed(printed, dora, club):
    address = f"{PAGE}{club.table_cards.first().pk}/replace/"
    one, stale, stale_for_all = (open_form(dora, a) for a in (address, address, f"{PAGE}replace/"))
    one.send()
    assert STALE in stale.send().text
    assert STALE in stale_for_all.send().text
    assert ReplacedCode.objects.count() == 1


def test_the_director_says_which_cards_a_second_session_has(live, dora, club):
    second = start_mitchell(club, 3, 3, 1)
    go_live(second, None)
    assert "use the QR cards <b>B1–B3</b>" in dora.get(second.url("desk")).text
    form, stale = (open_form(dora, second.url("session-cards")) for _ in range(2))
    assert "Card A7 is in use in Tuesday Pairs" in form.send(first_A="A7").text
    assert "such as B1" in form.send(first_A="8").text
    form.send(first_A="a8")
    assert STALE in stale.send(first_A="C1").text
    assert [str(table.card) for table in second.live_tables.all()] == ["A8", "A9", "A10"]


@pytest.mark.parametrize(("sections", "name"), [(1, "Table 2 of"), (2, "Table A2 of")])
def test_a_cards_table_has_a_letter_only_among_sections(live, dora, club, sections, name):
    if sections > 1:
        add_section(live, None, live.sections.get().movement)
    assert name in dora.get(PAGE).text
    assert name in dora.get(f"{PAGE}{club.table_cards.get(letter='A', number=2).pk}/").text


def test_cards_are_not_chosen_once_play_has_ended(live, dora):
    form = open_form(dora, live.url("session-cards"))
    end_play(live, None)
    assert "Nothing was saved" in form.send(first_A="C1").text
    assert str(live.live_tables.first().card) == "A1"


def test_the_pages_make_no_more_queries_for_more_tables(dora, club):
    counts = []
    for tables in (3, 9):
        go_live(session := start_mitchell(club, tables, 3, 1), None)
        with CaptureQueriesContext(connection) as queries:
            dora.get(PAGE)
            dora.get(session.url("session-cards"))
        counts.append(len(queries))
        end_play(session, None)
    assert counts[0] == counts[1]


def test_a_paper_club_is_told_nothing(mitchell, dora, laptop):
    laptop(host="127.0.0.1")
    assert "Phones cannot" not in dora.get(mitchell.url("desk")).text


def test_staff_are_told_when_phones_cannot_reach_a_live_session(live, dora, laptop):
    desk = live.url("desk")
    assert "Phones cannot" not in dora.get(desk).text
    laptop("169.254.3.4")
    assert "on no network" in dora.get(desk).text
    laptop("192.168.0.10", host="127.0.0.1")
    assert SHUT in dora.get(desk).text
    assert SHUT not in dora.get(desk, HTTP_HOST="behind-a-proxy.example").text


def test_staff_are_told_of_cards_that_nobody_has_printed(printed, dora, club):
    go_live(session := start_mitchell(club, 9, 3, 1), None)
    assert "2 cards (A8–A9) that nobody has printed" in dora.get(session.url("desk")).text


@pytest.mark.parametrize(("address", "port"), [("192.168.0.23", 8000), ("192.168.0.10", 8001)])
def test_a_new_address_is_noticed_before_play(printed, mitchell, dora, laptop, address, port):
    assert MOVED not in dora.get(mitchell.url("desk")).text
    laptop(address, port=port)
    words = f"They say {HALL}, and clubscore is now at http://{address}:{port}."
    assert words in dora.get(mitchell.url("desk")).text
    assert f"cards say {HALL}, which no" in "".join(hall_network_words("http://127.0.0.1:8000"))


def test_the_warning_lasts_until_the_new_cards_are_out(printed, dora, laptop):
    laptop("192.168.0.23")
    dora.get(SHEET)
    assert MOVED in dora.get(PAGE).text
    open_form(dora, f"{PAGE}reprinted/").send()
    assert MOVED not in dora.get(PAGE).text


def test_a_second_network_changes_nothing(printed, dora, laptop):
    laptop("192.168.0.1", "192.168.0.10")
    page = dora.get(PAGE)
    assert MOVED not in page.text
    assert page.context["printing"]["address"].value() == HALL


def test_cards_with_a_name_are_doubted_only_for_their_port(dora, club, laptop, no_pango):
    add_cards(club, "A", 1)
    dora.get(SHEET, {"address": "scorer.local:8000"})
    assert MOVED not in dora.get(PAGE).text
    laptop("192.168.0.10", port=80)
    assert MOVED in dora.get(PAGE).text


def test_the_hall_comes_before_virtual_networks_and_unusable_addresses_are_left_out(laptop):
    laptop(
        ("192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
        ("172.17.0.1", "docker0"),
        ("169.254.7.7", "Realtek PCIe GbE Family Controller"),
        ("fe80::1", "en0"),
        ("10.0.0.5", "Intel(R) Wi-Fi 6 AX201 160MHz"),
        port=80,
    )
    assert own_sites() == ["http://10.0.0.5", "http://192.168.56.1", "http://172.17.0.1"]


def test_a_server_on_one_address_offers_only_that(laptop):
    laptop("192.168.0.10", "10.0.0.5", host="10.0.0.5")
    assert own_sites() == ["http://10.0.0.5:8000"]


def test_serve_names_the_address_for_phones(db, laptop):
    assert list(hall_network_words("http://127.0.0.1:8000")) == [
        f"Phones on this network reach it at {HALL}/"
    ]


def test_both_kinds_of_address_are_read_from_the_system(monkeypatch):
    ips = [SimpleNamespace(ip="10.0.0.5"), SimpleNamespace(ip=("fd00::5", 0, 0))]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips, nice_name="en0")])
    assert network.interfaces() == [("10.0.0.5", "en0"), ("fd00::5", "en0")]


def test_staff_log_in_over_plain_http_at_the_laptops_address(client, director):
    host = {"HTTP_HOST": "192.168.0.10:8000"}
    client.post("/login/", {"username": "dora", "password": PASSWORD}, **host)
    assert not client.cookies["sessionid"]["secure"]
    assert client.get(PAGE, **host).status_code == 200


def test_the_step_before_going_live_says_that_phones_are_shut_out(mitchell, dora, laptop):
    laptop("192.168.0.10", host="127.0.0.1")
    assert SHUT in dora.get(mitchell.url("go-live")).text


def test_the_address_as_a_card_gives_it_leads_to_the_box_for_the_code(db, client):
    assert client.get("/t", follow=True).resolver_match.url_name == "table-code"


@pytest.mark.parametrize("devices", [FollowedFile, ConnectorLink])
def test_a_night_on_bridgemates_is_not_told_about_phones(live, dora, laptop, devices):
    laptop("192.168.0.10", host="127.0.0.1")
    devices.objects.create(session=live)
    assert SHUT not in dora.get(live.url("desk")).text
    assert SHUT in dora.get(live.url("session-cards")).text
