from playwright.sync_api import expect

from scoring.actions.hand_records import attach_deals
from scoring.actions.replay.card_solver import NoFigures, card_solver
from scoring.bridge.contracts import Strain
from scoring.bridge.replay.position import Position
from scoring.bridge.seats import Seat
from scoring.demo.deals import demo_deals
from tests.cast import import_text


def test_a_deal_is_played_by_touch_and_keys_with_figures_or_without(new_page, club, monkeypatch):
    def only_after_the_lead(ending):
        if ending.trick != ("H2",):
            return NoFigures.NOT_INSTALLED
        return {card: 12 if card == "H3" else 11 for card in ending.legal}

    monkeypatch.setattr(card_solver, "figures", only_after_the_lead)
    deal = demo_deals()[0]
    session = import_text(club, "board,ns,ew,contract,by,lead,tricks\n1,1,2,4S,E,H2,11")
    attach_deals(session, None, [deal])
    page = new_page(viewport={"width": 320, "height": 640}, has_touch=True)
    page.goto(session.url("traveller", 1))
    page.get_by_role("link", name="Play it again").tap()
    expect(page.get_by_label("3 of hearts: declarer takes 12 tricks, best")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_label("ace of hearts: declarer takes 11 tricks").tap()
    expect(page.locator("#remark")).to_contain_text("no solver")
    page.get_by_role("button", name="Undo", exact=True).tap()
    expect(page.locator("#turn")).to_have_text("West to play")

    page.keyboard.press("ArrowRight")
    for _ in range(51):
        page.keyboard.press("Enter")
    end = Position.of(deal, Strain.SPADES, Seat.EAST, page.url.partition("#play=")[2])
    assert not end.ending.held
    page.reload()
    expect(page.locator("#outlook")).to_contain_text(f"{end.won} tricks, ")
    page.get_by_role("button", name="Start again").tap()
    expect(page.locator("#trick")).to_have_accessible_name("This trick: South 2 of hearts")
    page.get_by_role("radio", name="North").tap()
    page.get_by_role("button", name="Play this contract").tap()
    expect(page.locator("#turn")).to_have_text("East to lead")
