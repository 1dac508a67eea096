from playwright.sync_api import expect

from scoring.actions.pairs import name_pairs


def test_three_taps_from_the_clubs_page_to_why_this_score(new_page, howell):
    pair = howell.pairs.get(number=9).pk
    name_pairs(howell, None, {(pair, "first_player"): "Ada Birch"})
    page = new_page(viewport={"width": 320, "height": 640}, has_touch=True)
    page.goto("/")
    page.get_by_label("Find my result").fill("birch")
    page.get_by_role("button", name="Find").tap()
    page.get_by_role("button", name="This is me").tap()
    page.wait_for_url("**/clubs/riverside/")

    page.goto("/")
    expect(page.locator("#my-result")).to_contain_text("72.50% 1st of 11")
    page.get_by_role("link", name="My scorecard").tap()
    page.locator(".scorecard tr", has=page.get_by_label("Board 14", exact=True)).locator(
        "a.why:visible"
    ).tap()
    expect(page.locator(".working")).to_contain_text(
        "This pair beat 3 pairs and tied with 1: 3 × 2 + 1 = 7 out of 8."
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    for address in (howell.url("ranking"), howell.url("recap"), howell.url("traveller", 14)):
        page.goto(address)
        expect(page.locator(".me")).to_have_count(1)
        expect(page.locator(".me")).to_contain_text("You")

    page.goto("/")
    page.get_by_role("button", name="Not me").tap()
    expect(page.get_by_label("Find my result")).to_be_visible()
