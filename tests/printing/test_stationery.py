import pytest

from scoring.actions.boards import remove_board, renumber_board
from scoring.actions.sections import NoMovement
from scoring.actions.sessions import start_session
from scoring.bridge.rules import Rules
from tests.cast import TUESDAY, start_mitchell
from tests.pages import pdf_pages, pdf_text


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(("tables", "pages"), [(9, 5), (13, 7)])
def test_table_cards_go_two_to_a_page(as_scorer, club, paper, tables, pages):
    club.paper = paper
    club.save()
    response = as_scorer.get(start_mitchell(club, tables, tables).url("sheet", "table-cards"))
    assert len(pdf_pages(response)) == pages
    assert f"1 1 {tables + 1} 1–2 Stay Table 2 EW" in pdf_text(response)


def test_blank_travellers_have_the_pairs_and_the_markings(as_scorer, mitchell):
    text = pdf_text(as_scorer.get(mitchell.url("sheet", "blank-travellers")))
    assert text.count("Dealer") == 14
    assert "Board 4 Dealer West · Both vulnerable" in text
    assert "1 8 2 10 3 12 4 14 5 9 6 11 7 13" in text
    assert "Riverside Bridge Club" in text


def test_a_renumbered_board_has_its_new_number_and_a_removed_one_is_gone(as_scorer, mitchell):
    renumber_board(mitchell.boards.get(number=2), None, 22)
    remove_board(mitchell.boards.get(number=3), None)
    cards = pdf_text(as_scorer.get(mitchell.url("sheet", "table-cards")))
    assert "1 1 8 1, 22 Stay" in cards
    assert "1 2 9 4 Stay" in cards
    travellers = pdf_text(as_scorer.get(mitchell.url("sheet", "blank-travellers")))
    assert "Board 22 " in travellers
    assert "Board 2 " not in travellers


def test_blank_travellers_show_no_scores(client, seven_tables):
    text = pdf_text(client.get(seven_tables.url("sheet", "blank-travellers")))
    assert ("7 14" in text, "430" in text) == (True, False)


def test_with_no_movement(as_scorer, club):
    session = start_session(
        club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=NoMovement(6)
    )
    assert pdf_text(as_scorer.get(session.url("sheet", "blank-travellers"))).count("Dealer") == 6
    assert "no movement" in pdf_text(as_scorer.get(session.url("sheet", "table-cards")))
    assert "table-cards.pdf" not in as_scorer.get(session.url("sheets")).text


def test_nine_tables_have_six_blank_travellers_to_a_page(as_scorer, club):
    session = start_mitchell(club, 9, 9, 1)
    pages = pdf_pages(as_scorer.get(session.url("sheet", "blank-travellers")))
    assert [page.extract_text().count("Dealer") for page in pages] == [6, 3]
