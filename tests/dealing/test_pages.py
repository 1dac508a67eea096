import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.actions.dealing import deal_again, deal_set, use_set
from scoring.actions.hand_records import attach_deals
from scoring.actions.sessions import delete_session, publish, restore_session, unpublish
from scoring.bridge.deal import Deal
from scoring.bridge.refusal import Refusal
from scoring.formats.dealing.sets import as_usual
from scoring.formats.dealing.writing import DEAL_FILES, write_deal_file
from scoring.formats.reading import read_session
from scoring.formats.writing import EXPORTS
from scoring.models import editing
from scoring.queries.dealing import waiting_sets
from tests.cast import TUESDAY, import_text
from tests.events.nights import enter, start_individual, start_whist
from tests.page_forms import open_form
from tests.pages import pdf_text, text_of
from tests.routes import addresses_in

LINES = "board,ns,ew,contract,by,tricks,lead\n" + "\n".join(
    f"{board},{ns},{ns + 2},4S,N,10,{lead}"
    for board in (1, 2)
    for ns, lead in ((1, "CA"), (2, "HA"))
)


@pytest.fixture
def dealt(club):
    return deal_set(club, "Tuesday Pairs", TUESDAY, 3)


@pytest.fixture
def draft(club):
    return import_text(club, LINES, publish=False)


def deals_in(response):
    return list(read_session(response.content, "download").facts.deals)


def test_from_dealing_to_the_members_download(as_director, client, club, draft):
    form = open_form(as_director, "/clubs/riverside/dealing/")
    address = form.send(title="Tuesday Pairs", date=TUESDAY, boards=3).url
    deals = deals_in(as_director.get(address + "deals.dup"))
    assert "Hand records" in pdf_text(as_director.get(address + "deals.pdf"))
    taken = list(club.dealt_sets.get().copies.values_list("taken_by", "ending"))
    assert taken == [(str(club.memberships.get().user), ending) for ending in ("pdf", "dup")]
    assert "Nobody yet" not in as_director.get(address).text

    button = open_form(as_director, draft.url("briefing"), "Use these deals")
    assert button.send().url == button.send().url == draft.url("briefing")
    assert [record.deal for record in draft.hand_records.all()] == deals
    assert client.get(draft.url("deal-file", "dup")).status_code == 404

    publish(draft, None)
    for ending in DEAL_FILES:
        assert draft.url("deal-file", ending) in client.get(draft.url("downloads")).text
        assert deals_in(client.get(draft.url("deal-file", ending))) == deals[:2]


def test_only_a_director_is_offered_the_button(as_director, as_scorer, club):
    teams = start_whist(club)
    deal_set(club, "Teams", teams.date, 3)
    for page in ("briefing", "desk", "hand-records"):
        assert "Use these deals" in as_director.get(teams.url(page)).text
        assert "A director can give them" in as_scorer.get(teams.url(page)).text


def test_no_route_tells_a_scorer_of_the_cards(as_scorer, scorer, dealt, draft):
    use_set(dealt, draft, None)
    addresses = [each for each in addresses_in(draft, scorer).values() if ".pdf" not in each]
    addresses += [draft.url("export", kind) for kind in EXPORTS]
    addresses += [draft.url("sheet", kind) for kind in ("hand-records", "take-home")]

    def reads_a_deal(address):
        with pytest.MonkeyPatch.context() as patch:
            parsed, parse = [], Deal.parse
            patch.setattr(Deal, "parse", lambda *args: parsed.append(args) or parse(*args))
            as_scorer.get(address)
        return bool(parsed)

    counts_them = draft.url("hand-records")
    assert [address for address in addresses if reads_a_deal(address)] == [counts_them]
    assert "lead" not in text_of(as_scorer.get(counts_them))
    publish(draft, None)
    assert reads_a_deal(draft.url("export", "pbn"))
    unpublish(draft, None)
    assert not reads_a_deal(draft.url("export", "pbn"))


def test_deals_attached_again_stay_secret_and_removing_them_frees_the_set(dealt, draft, club):
    use_set(dealt, draft, None)
    with pytest.raises(Refusal, match="has these deals"):
        deal_again(dealt, 3)
    attach_deals(draft, None, dealt.deals[:2])
    assert draft.hand_records.filter(is_secret=True).count() == 2
    assert not waiting_sets(club.pk)
    attach_deals(draft, None, ())
    assert list(waiting_sets(club.pk)) == [dealt]


def test_dealing_over_a_downloaded_set_needs_confirming(as_director, dealt, draft):
    address, first = dealt.get_absolute_url(), dealt.hands
    stale = open_form(as_director, address + "again/")
    old_button = open_form(as_director, draft.url("desk"), "Use these deals")
    as_director.get(address + "deals.bri")
    assert "Tick to deal again" in stale.send().text
    assert "record is kept" in as_director.post(address + "delete/").text
    dealt.refresh_from_db()
    assert dealt.hands == first
    open_form(as_director, address + "again/").send(despite_copies="on")
    dealt.refresh_from_db()
    assert dealt.hands != first
    old_button.send()
    assert not draft.hand_records.exists()
    assert "before it was dealt again" in as_director.get(address).text


def test_an_upload_is_open_to_its_scorer_and_warns_of_deals_played(as_scorer, club, dealt, draft):
    def upload(*deals):
        file = SimpleUploadedFile("a.dlm", write_deal_file(as_usual(deals), "dlm").data)
        return text_of(as_scorer.post(draft.url("hand-records"), {"file": file}, follow=True))

    one, two, unplayed = dealt.deals
    attach_deals(import_text(club, LINES), None, dealt.deals)
    assert "This set has been played at the club before, in Tuesday Pairs" in upload(one, two)
    turned = Deal(2, one.hands[1:] + one.hands[:1])
    assert "Board 2 has been played" in upload(Deal(1, unplayed.hands), turned)
    assert "been played" not in upload(Deal(1, unplayed.hands))
    assert deals_in(as_scorer.get(draft.url("deal-file", "lin"))) == [Deal(1, unplayed.hands)]


@pytest.mark.parametrize("kind", ["json", "usebio", "pbn"])
def test_spare_deals_are_in_no_public_export(as_scorer, client, dealt, draft, kind):
    address, played = draft.url("export", kind), dealt.deals[:2]
    use_set(dealt, draft, None)
    publish(draft, None)
    assert deals_in(client.get(address)) == deals_in(as_scorer.get(address)) == played
    attach_deals(draft, None, ())
    attach_deals(draft, None, dealt.deals)  # as an upload, which is its scorer's to see
    assert deals_in(client.get(address)) == played


def test_a_director_is_told_of_a_set_that_was_public_for_a_while(as_director, dealt, draft):
    use_set(dealt, draft, None)
    unpublish(draft, None)
    assert "been public" not in as_director.get(dealt.get_absolute_url()).text
    publish(draft, None)
    unpublish(draft, None)
    attach_deals(draft, None, ())
    for address in (dealt.get_absolute_url(), draft.url("desk")):
        assert "been public" in as_director.get(address).text
    deal_again(dealt, 3, despite_copies=True)
    assert "been public" not in as_director.get(dealt.get_absolute_url()).text


def test_a_session_brought_back_has_no_claim_on_a_set_that_moved_on(club, dealt, draft):
    use_set(dealt, draft, None)
    delete_session(draft, None)
    use_set(dealt, teams := start_whist(club), None)
    restore_session(draft, None)
    assert not draft.hand_records.exists()

    delete_session(teams, None)
    deal_again(dealt, 3)
    restore_session(teams, None)
    assert list(waiting_sets(club.pk)) == [dealt]


def test_a_dealt_board_of_an_individual_is_played_again(client, club, dealt):
    session = start_individual(club)
    use_set(dealt, session, None)
    with editing(session):
        for row in session.rows.filter(board__number=1):
            enter(session, 1, row.ns.label, "4S N =")
    publish(session, None)
    traveller = client.get(session.url("traveller", 1)).text
    links = re.findall(rf'href="({session.url("replay", 1)}\?line=[^"]+)"', traveller)
    pages = [text_of(client.get(unescape(link))) for link in set(links)]
    assert len(pages) == 2
    assert all("by North" in page and "At the table" in page for page in pages)
