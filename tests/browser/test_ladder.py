from playwright.sync_api import expect

from scoring.tables import ladders
from tests.season import play


def test_go_to_my_place_turns_to_my_page(new_page, club, monkeypatch):
    monkeypatch.setattr(ladders, "ROWS_A_PAGE", 2)
    play(club, "2025-03-04", {4: "Ada Birch & Finn Reed", 7: "Kit Alder"})
    ladder = club.ladders.create(name="A", first_date="2025-03-01", last_date="2025-03-31")
    page = new_page()
    page.goto(f"{club.get_absolute_url()}players/?name=kit")
    page.get_by_role("button", name="This is me").click()
    page.wait_for_url(f"**{club.get_absolute_url()}")
    page.goto(ladder.get_absolute_url())
    page.get_by_role("button", name="Go to my place").click()
    expect(page.get_by_role("link", name="Kit Alder")).to_be_focused()
    expect(page.get_by_text("Page 2 of 2")).to_be_visible()
