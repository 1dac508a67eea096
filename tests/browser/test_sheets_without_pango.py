"""The sheets as a browser prints them, where the server can make no PDF."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from scoring.actions.live.cards import add_cards
from scoring.actions.sessions import unpublish
from scoring.demo.identity import add_identity
from scoring.printing.pdf import PdfUnavailable, Printer
from tests.printing.test_sheets import full_house
from tests.printing.test_take_home import dealt


@pytest.fixture
def printed(page, monkeypatch):
    def refuse(self, html):
        raise PdfUnavailable

    monkeypatch.setattr(Printer, "to_pdf", refuse)

    def pages_of(session, kind):
        page.goto(session.url("sheet", kind))
        page.evaluate("document.fonts.ready")
        pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
        return [" ".join(each.extract_text().split()) for each in pages]

    return pages_of


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_what_fits_one_page_as_a_pdf_does_so_here(printed, club, paper):
    club.paper = paper
    club.save()
    assert len(printed(full_house(club, 20, 2), "ranking")) == 1
    assert len(printed(full_house(club, 15, 28), "recap")) == 1
    assert len(printed(dealt(club, 36), "take-home")) == 1


def test_every_page_has_the_head_and_the_foot_and_not_the_notice(printed, howell):
    add_identity(howell.club)
    unpublish(howell, None)
    pages = printed(howell, "travellers")
    assert len(pages) > 1
    for number, text in enumerate(pages, start=1):
        for words in ("Riverside", "DRAFT", "Last changed", f"Page {number} of {len(pages)}"):
            assert words in text
        assert text.count("Contract") == text.count("Dealer")
        assert "Pango" not in text


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.usefixtures("printed")
def test_qr_table_cards_go_two_to_a_page(page, club, paper):
    club.paper = paper
    club.save()
    add_cards(club, "A", 4)
    page.goto("/clubs/riverside/table-cards/cards.pdf")
    pages = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert [each.extract_text().count("type this code") for each in pages] == [2, 2]
