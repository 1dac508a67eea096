"""The club's national body, the files that it gets, and the page for sending them."""

import datetime
from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import fromstring

import pytest

from scoring.actions.erasing import erase_player
from scoring.actions.handicaps import type_handicaps
from scoring.actions.merging import merge_players
from scoring.actions.sessions import delete_session, publish
from scoring.actions.undo import undo
from scoring.bridge.engine import score_session
from scoring.bridge.rules import Event, Method, Scheme
from scoring.formats import usebio
from scoring.formats.choices import Choices
from scoring.formats.reading import read_session
from scoring.formats.usebio.sender import Sender
from scoring.models import SentFile
from scoring.queries.results import results_of
from tests.cast import TUESDAY
from tests.formats.random_events import random_event
from tests.page_forms import open_form

SETTINGS, SENDING = "/clubs/riverside/settings/national-body/", "/clubs/riverside/sending/"
DETAILS = {
    "national_body": "ebu",
    "national_number": "7033",
    "country": "England",
    "contact_name": "Sue Secretary",
    "contact_phone": "01234 567890",
    "contact_email": "sue@example.org",
}
AUSTRALIAN = Sender("1", "Australia", ("Sue", "1", "s@example.org"), True, "7")


@pytest.fixture
def affiliated(club, as_director):
    open_form(as_director, SETTINGS).send(**DETAILS, sends_from="2000-01-01")
    club.refresh_from_db()
    return club


def tags(element):
    return list(dict.fromkeys(child.tag for child in element))


def download(client, session):
    return client.get(session.url("file-to-send")).content


def mark(client, words="Mark as sent"):
    open_form(client, SENDING, words).send(words)
    return client.get(SENDING).text


def set_code(client, session, code):
    return open_form(client, session.url("session-details")).send(charge_code=code)


def test_the_heading_is_ebuscores_and_the_contact_is_not_public(
    affiliated, howell, as_scorer, client
):
    set_code(as_scorer, howell, "12")
    root = fromstring(download(as_scorer, howell))
    assert root.findtext("CLUB/CLUB_ID_NUMBER") == "7033"
    assert tags(root.find("EVENT"))[3:5] == ["DATE", "COUNTRY"]
    last = ["BOARDS_PLAYED", "P2P_CHARGE_RATE", "MPS_AWARDED_FLAG", "CONTACT", "SESSION"]
    assert tags(root.find("EVENT"))[-5:] == last
    assert tags(root.find("EVENT/CONTACT")) == ["FULL_NAME", "TELEPHONE", "EMAIL"]
    assert b"sue@" in as_scorer.get(howell.url("export", "usebio")).content
    public = client.get(howell.url("export", "usebio")).content
    assert b"CONTACT" not in public
    assert read_session(public, "a.xml", Choices()).facts.rules.charge_code == "12"


@pytest.mark.parametrize(("given", "kept"), [("22", "22"), ("lots", "")])
def test_another_programs_charge_code_is_kept(howell, given, kept):
    data = usebio.write(results_of(howell), "A").data.replace(b"clubscore {", b"{")
    data = data.replace(b"<MPS_", f"<P2P_CHARGE_RATE>{given}</P2P_CHARGE_RATE><MPS_".encode())
    reading = read_session(data, "a.xml", Choices())
    assert reading.facts.rules.charge_code == kept
    assert any("not a charge code" in each for each in reading.warnings) is (not kept)


@pytest.mark.parametrize(
    ("method", "kind"),
    [("matchpoints", "MP_PAIRS"), ("cross-imps", "CROSS_IMP"), ("butler", "BUTLER_PAIRS")],
)
def test_australias_layout_is_flat_and_reads_back(howell, method, kind):
    facts = results_of(howell).facts
    results = score_session(replace(facts, rules=replace(facts.rules, method=Method(method))))
    data = usebio.write(results, "A", AUSTRALIAN).data
    event = fromstring(data).find("EVENT")
    assert event.get("EVENT_TYPE") == event.find("BOARD").get("EVENT_TYPE") == kind
    assert tags(event)[-3:] == ["CONTACT", "PARTICIPANTS", "BOARD"]
    assert tags(event.find("PARTICIPANTS/PAIR"))[-4:] == [
        *("PLACE", "MASTER_POINTS_AWARDED", "MASTER_POINT_TYPE", "PLAYER")
    ]
    assert score_session(read_session(data, "a.xml", Choices()).facts).standings == (
        results.standings
    )


def test_australias_layout_says_that_it_has_no_sections():
    table = b"Section,Board,NS,EW,Score\nA,1,1,2,420\nB,1,3,4,450\n"
    results = score_session(read_session(table, "a.csv", Choices()).facts)
    written = usebio.write(results, "A", AUSTRALIAN)
    assert "cannot hold sections" in written.notes[0]
    assert read_session(written.data, "a.xml", Choices()).facts.sections == ["A", "B"]


@pytest.mark.parametrize("event", [event for event in Event if event is not Event.PAIRS])
def test_every_kind_of_event_has_the_heading_and_obeys_code_11(event):
    facts = random_event(event, 1)
    rules = replace(facts.rules, masterpoints=Scheme.EBU, match_win_award=5, charge_code="11")
    written = usebio.write(score_session(replace(facts, rules=rules)), "A", AUSTRALIAN)
    heading = fromstring(written.data).find("EVENT")
    assert tags(heading)[-4:] == ["P2P_CHARGE_RATE", "MPS_AWARDED_FLAG", "CONTACT", "SESSION"]
    assert heading.findtext("MPS_AWARDED_FLAG") == "N"
    assert "only ordinary pairs" in written.notes[0]
    assert read_session(written.data, "a.xml", Choices()).facts.rules.charge_code == "11"


def test_a_code_comes_from_the_regular_session_or_the_club(affiliated, as_scorer):
    regular = affiliated.regular_sessions.create(name="Novices", weekday=1)
    assert affiliated.rules.charge_code == regular.rules.charge_code == "10"
    address = f"/clubs/riverside/settings/regular-sessions/{regular.pk}/"
    open_form(as_scorer, address).send(charge_code="22")
    regular.refresh_from_db()
    assert regular.rules.charge_code == "22"


def test_a_sessions_code_is_checked_recorded_and_undone(affiliated, howell, as_scorer):
    assert "up to 4 digits" in set_code(as_scorer, howell, "ten").text
    set_code(as_scorer, howell, "99")
    assert "charge code none → 99" in as_scorer.get(howell.url("history")).text
    howell.refresh_from_db()
    undo(howell, None, howell.revision)
    howell.refresh_from_db()
    assert howell.rules.charge_code == ""


def test_a_club_with_no_national_body_sees_none_of_it(howell, as_scorer):
    page = as_scorer.get(howell.url("session-details")).text
    assert "Charge code" not in page
    assert SENDING not in page


def test_imported_years_are_not_asked_for(club, howell, as_director):
    open_form(as_director, SETTINGS).send(national_body="ebu")
    page = as_director.get(SENDING).text
    assert "Nothing is waiting" in page
    assert "1 session from before" in page
    assert "Add the club’s number" in page


def test_what_would_be_rejected_is_listed_with_a_way_to_mend_it(affiliated, howell, as_scorer):
    pair = howell.pairs.get(number=1)
    pair.first_player, pair.second_player = affiliated.players.create(name="Zed Ash"), None
    pair.save()
    page = as_scorer.get(SENDING).text
    address = f"/clubs/riverside/settings/players/{pair.first_player_id}/?back=sending"
    assert f'Zed Ash has no membership number. <a href="{address}">' in page
    assert "It has no charge code" in page
    assert "Names are missing for pair" in page
    assert open_form(as_scorer, address).send(national_number="412345").url == SENDING
    assert "Zed Ash has no" not in as_scorer.get(SENDING).text


def test_a_mark_needs_a_download_and_can_be_taken_back(affiliated, howell, as_scorer, as_director):
    download(as_director, howell)
    assert "here first" in mark(as_scorer)
    assert not SentFile.objects.exists()
    download(as_scorer, howell)
    stale = open_form(as_director, SENDING, "Mark as sent")
    assert "Nothing is waiting" in mark(as_scorer)
    stale.send("Mark as sent")
    assert "changed while you had the page open" in as_director.get(SENDING).text
    assert "Nothing is waiting" not in mark(as_scorer, "Take the mark back")


def test_a_mark_is_for_the_file_that_was_downloaded(affiliated, howell, as_scorer):
    download(as_scorer, howell)
    set_code(as_scorer, howell, "22")
    assert "Out of date" in mark(as_scorer)
    assert "already marked as sent" in mark(as_scorer)
    download(as_scorer, howell)
    assert "Out of date" not in mark(as_scorer)


def test_only_a_change_to_the_file_puts_it_out_of_date(affiliated, howell, as_scorer):
    pair, player = howell.pairs.get(number=1), affiliated.players.create(name="Zed Ash")
    pair.first_player = player
    pair.save()
    download(as_scorer, howell)
    mark(as_scorer)
    affiliated.contact_name, affiliated.sends_from = "Another", TUESDAY + datetime.timedelta(9)
    affiliated.save()
    publish(howell, None)
    assert "Out of date" not in as_scorer.get(SENDING).text
    for number, is_stale in (("412345", True), ("", False)):
        player.national_number = number
        player.save()
        assert ("Out of date" in as_scorer.get(SENDING).text) is is_stale
    delete_session(howell, None)
    assert "It has since been deleted" in as_scorer.get(SENDING).text


@pytest.fixture
def zed(affiliated, howell, as_scorer):
    """Of pair 1, in a session that has been sent."""
    pair = howell.pairs.get(number=1)
    pair.first_player = affiliated.players.create(name="Zed Ash", national_number="412345")
    pair.save()
    download(as_scorer, howell)
    mark(as_scorer)
    return pair.first_player


def test_a_merge_puts_the_file_out_of_date_if_it_changes_it(affiliated, zed, as_scorer):
    merge_players(zed, affiliated.players.create(name="Z Ash"))
    assert "Nothing is waiting" in as_scorer.get(SENDING).text
    merge_players(affiliated.players.create(name="Zedekiah Ash"), zed)
    assert "Out of date" in as_scorer.get(SENDING).text


def test_an_erasure_asks_for_nothing_to_be_sent_again(zed, howell, as_scorer):
    erase_player(zed)
    assert "Nothing is waiting" in as_scorer.get(SENDING).text
    set_code(as_scorer, howell, "22")
    page = as_scorer.get(SENDING).text
    assert "Out of date" in page
    assert "An erased player, in pair 1, has no name or number" in page
    assert f"/players/{zed.pk}/" not in page


def test_an_erasure_does_not_hide_an_earlier_correction(zed, howell, as_scorer):
    set_code(as_scorer, howell, "22")
    erase_player(zed)
    assert "Out of date" in as_scorer.get(SENDING).text


def test_australias_layout_keeps_handicaps(howell):
    type_handicaps(howell, None, {howell.pairs.get(number=1).pk: Fraction("-2.5")})
    howell.refresh_from_db()
    results = results_of(howell)
    data = usebio.write(results, "A", AUSTRALIAN).data
    assert fromstring(data).findtext("EVENT/PARTICIPANTS/PAIR/HANDICAP") == "-2.5"
    assert score_session(read_session(data, "a.xml", Choices()).facts).net_of == results.net_of


def test_new_handicaps_ask_for_nothing_to_be_sent_again(zed, howell, as_scorer):
    type_handicaps(howell, None, {howell.pairs.get(number=1).pk: Fraction(2)})
    assert "Nothing is waiting" in as_scorer.get(SENDING).text


def test_another_bodys_masterpoints_are_listed(affiliated, howell, as_scorer):
    open_form(as_scorer, howell.url("session-details")).send(masterpoints="abf")
    assert "on the ABF" in as_scorer.get(SENDING).text
    affiliated.national_body = "abf"
    affiliated.save()
    assert "on the ABF" not in as_scorer.get(SENDING).text
