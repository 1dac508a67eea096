from playwright.sync_api import expect


def test_a_slow_answer_and_a_second_click_give_one_penalty(new_page, director, seven_tables):
    page = new_page(director)
    page.goto(seven_tables.url("penalty"))
    page.select_option("[name=pair]", index=1)
    page.fill("[name=reason]", "Slow play")
    page.get_by_role("button", name="Show the effect").click()
    save = page.get_by_role("button", name="Save")
    # The first click reaches the server, and the browser drops its answer, cookie and all.
    answers = save.evaluate("button => `${new URLSearchParams(new FormData(button.form, button))}`")
    cookies = page.context.cookies()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    page.request.post(page.url, data=answers, headers=form, max_redirects=0)
    page.context.clear_cookies()
    page.context.add_cookies(cookies)
    assert seven_tables.penalties.count() == 1

    save.click()
    expect(page.locator(".notice")).to_have_count(1)
    assert seven_tables.penalties.count() == 1
