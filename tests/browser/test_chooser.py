from playwright.sync_api import expect


def test_choosing_a_movement_without_javascript(new_page, club, scorer):
    page = new_page(scorer, java_script_enabled=False)
    page.goto(f"/clubs/{club.slug}/sessions/new/")
    page.fill("[name=title]", "Spring Cup")
    page.fill("[name=date]", "2025-03-10")
    page.fill("[name=pairs]", "7")
    page.fill("[name=about_boards]", "21")
    page.press("[name=pairs]", "Enter")
    page.get_by_role("button", name="Howell, 7 rounds of 3 boards").click()

    expect(page.locator("[name=movement][value=howell]")).to_be_checked()
    for name in ("numbering", "winners", "arrow_switch", "boards"):
        expect(page.locator(f"#field_{name}")).to_be_hidden()
    page.press("[name=title]", "Enter")
    page.wait_for_url("**/enter/**")

    session = club.sessions.get()
    assert str(session) == "Spring Cup, 10 March 2025"
    assert (session.pairs.count(), session.boards.count(), session.rules.winners) == (7, 21, 1)
