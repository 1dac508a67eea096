from dataclasses import replace

import pytest

from scoring.actions.hand_records import attach_deals
from scoring.actions.sessions import unpublish
from scoring.bridge.deal import Deal
from tests.cast import import_text
from tests.pages import pdf_pages, pdf_text

HANDS = "N:AKQJ.T98.765.432 T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765"
# North is given ten tricks in spades, South nine, and East-West nothing.
TRICKS = (6, 6, 6, 10, 6, 5, 5, 5, 3, 5, 6, 6, 6, 9, 6, 5, 5, 5, 3, 5)
DEAL = Deal.parse(1, HANDS, TRICKS)


def dealt(club, boards, deal=DEAL):
    numbers = range(1, boards + 1)
    session = import_text(club, "board,ns,ew,score\n" + "\n".join(f"{n},1,2,110" for n in numbers))
    attach_deals(session, None, [replace(deal, board=number) for number in numbers])
    return session


def test_a_deal_has_its_markings_cards_points_and_what_makes(client, club):
    text = pdf_text(client.get(dealt(club, 2).url("sheet", "take-home"))).replace(" ", "")
    assert "2DealerENSvul.♠AKQJ♥1098♦765♣432" in text
    assert "10101010" in text
    assert "♣♦♥♠NTNS–––4/3–EW–––––" in text


def test_an_unsolved_deal_claims_nothing(client, club):
    session = dealt(club, 1, replace(DEAL, tricks=None))
    text = pdf_text(client.get(session.url("sheet", "take-home")))
    assert "NT" not in text
    assert "can make" not in text


# Each grid at its fullest. A deal's size does not depend on its being solved, which is slower.
@pytest.mark.parametrize(
    ("paper", "boards"), [("A4", 16), ("Letter", 25), ("A4", 30), ("Letter", 36)]
)
def test_a_whole_night_fits_one_side(client, club, paper, boards):
    club.paper = paper
    club.save()
    session = dealt(club, boards, replace(DEAL, tricks=None))
    (page,) = pdf_pages(client.get(session.url("sheet", "take-home")))
    assert page.extract_text().count("Dealer") == boards


def test_only_staff_can_print_it_before_publishing(client, as_scorer, club):
    session = dealt(club, 1)
    address = session.url("sheet", "take-home")
    assert address in client.get(session.url("sheets")).text
    unpublish(session, None)
    assert client.get(address).status_code == 404
    assert "DRAFT" in pdf_text(as_scorer.get(address))


def test_there_is_no_sheet_without_deals(client, seven_tables):
    assert client.get(seven_tables.url("sheet", "take-home")).status_code == 404
