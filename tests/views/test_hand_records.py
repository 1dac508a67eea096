from dataclasses import replace
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.actions.hand_records import attach_deals
from scoring.actions.sessions import unpublish
from scoring.bridge.deal import Deal
from scoring.bridge.deal_fit import check_leads
from scoring.bridge.doubts import Topic
from scoring.bridge.movements.mitchell import mitchell
from scoring.demo.deals import demo_deals
from scoring.demo.made_up_sessions import made_up_session
from scoring.queries.check import check_of
from tests.cast import import_text
from tests.pages import pdf_pages, pdf_text, table_rows, text_of

HANDS = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
# North-South are given ten tricks in spades, and East-West nothing.
DEAL = Deal.parse(1, HANDS, (6, 6, 6, 10, 6, 5, 5, 5, 3, 5) * 2)


def with_leads(club, *leads):
    lines = (f"1,{n},{n + 10},4S,N,10,{lead}" for n, lead in enumerate(leads, start=1))
    return import_text(club, "board,ns,ew,contract,by,tricks,lead\n" + "\n".join(lines))


@pytest.fixture
def session(club):
    return with_leads(club, "CA", "HA")


def upload(client, session, text):
    file = SimpleUploadedFile("deals.pbn", text.encode())
    return text_of(client.post(session.url("hand-records"), {"file": file}, follow=True))


def pbn(vulnerable="None"):
    return f'[Board "1"]\n[Dealer "N"]\n[Vulnerable "{vulnerable}"]\n[Deal "{HANDS}"]\n'


def test_attach_replace_and_remove(as_scorer, session):
    page = upload(as_scorer, session, pbn())
    assert ("Attached 1 deal." in page, "another vulnerability" in page) == (True, False)
    assert "another vulnerability for board 1" in upload(as_scorer, session, pbn("All"))
    assert "has no deals" in upload(as_scorer, session, "board,ns,ew,score\n1,1,2,420")
    assert session.hand_records.get().hands == HANDS
    revision = session.changes.count()
    as_scorer.post(session.url("remove-hand-records"))
    assert (session.hand_records.count(), session.changes.count()) == (0, revision + 1)


def test_only_the_deals_are_taken_from_a_teams_events_results(as_scorer, session):
    hands = pbn() + '[HomeTeam "Aces"]\n[VisitTeam "Kings"]\n[Room "Open"]\n'
    played = hands + '[Contract "4S"]\n[Declarer "N"]\n[Result "10"]\n'
    lines = list(session.rows.values_list("pk", "score"))
    assert "Attached 1 deal." in upload(as_scorer, session, played)
    assert list(session.rows.values_list("pk", "score")) == lines


def test_the_same_cards_keep_their_table(session):
    attach_deals(session, None, [DEAL])
    revision = session.revision
    attach_deals(session, None, [replace(DEAL, tricks=None)])
    assert (session.hand_records.get().deal, session.revision) == (DEAL, revision)


def test_without_endplay_the_page_says_what_to_install(as_scorer, session, monkeypatch):
    monkeypatch.setattr("scoring.actions.double_dummy.find_spec", lambda name: None)
    assert "pip install endplay" in upload(as_scorer, session, pbn())


def test_the_traveller_shows_the_deal_what_makes_and_par(client, session):
    attach_deals(session, None, [DEAL])
    response = client.get(session.url("traveller", 1))
    assert "North 10 high-card points ♠A K Q J ♥10 9 8 ♦7 6 5 ♣4 3 2" in text_of(response)
    assert ["N", "–", "–", "–", "4", "–"] in table_rows(response)
    assert "Par +420 4♠ by NS" in text_of(response)


def test_a_draft_hides_its_deals_but_staff_can_print_them(client, as_scorer, session):
    sheet = session.url("sheet", "hand-records")
    assert as_scorer.get(sheet).status_code == 404
    attach_deals(session, None, [DEAL])
    assert sheet in client.get(session.url("sheets")).content.decode()
    unpublish(session, None)
    assert "A K Q J" not in text_of(as_scorer.get(session.url("traveller", 1)))
    assert client.get(sheet).status_code == 404
    assert "Par +420" in pdf_text(as_scorer.get(sheet))


def test_eighteen_deals_fit_a_page(client, howell):
    howell.club.paper = "Letter"
    howell.club.save()
    attach_deals(howell, None, demo_deals())
    pages = pdf_pages(client.get(howell.url("sheet", "hand-records")))
    assert [page.extract_text().count("Dealer") for page in pages] == [
        18,
        howell.boards.count() - 18,
    ]


def lead_doubts(session):
    attach_deals(session, None, [DEAL])
    return [doubt for doubt in check_of(session).open if doubt.topic is Topic.LEADS]


def test_the_check_flags_a_lead_from_another_hand(session):
    (doubt,) = lead_doubts(session)
    assert doubt.subject == "Board 1, 2 v 12: ♥A led against 4S= by N"
    assert doubt.reason.startswith("East was on lead, but West holds that card.")


def test_the_wrong_set_is_one_doubt_and_a_warning(club, as_scorer):
    session = with_leads(club, "CA", "CK", "HA", "HK", "DA", "SA")
    (doubt,) = lead_doubts(session)
    assert doubt.subject.startswith("4 of the 6 leads")
    assert "probably the wrong set" in text_of(as_scorer.get(session.url("hand-records")))


def test_the_demos_leads_fit_its_deals():
    facts = made_up_session({"A": mitchell(9, 9, 3)}, Random(1), cards=demo_deals())
    leads = check_leads(facts)
    assert (leads.checked > 200, leads.strays) == (True, [])
