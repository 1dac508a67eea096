"""The masthead and tabs on a phone, and the preview of a club's look."""

import pytest
from playwright.sync_api import expect

from tests.pictures import plain

PHONE = {"width": 390, "height": 664}


@pytest.mark.parametrize("is_staff", [False, True])
def test_a_phones_content_starts_by_170px_and_the_menu_is_a_tap_away(
    new_page, director, club, seven_tables, is_staff
):
    club.name = "The Riverside and District Contract Bridge Association"
    club.save()
    page = new_page(director if is_staff else None, at_club=False, viewport=PHONE)
    page.goto(seven_tables.get_absolute_url())
    assert page.locator(".masthead").bounding_box()["height"] <= 52
    assert page.locator(".tabs").bounding_box()["height"] == 44
    assert page.locator(".page-head + *").bounding_box()["y"] <= 170

    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Ladders").click()
    page.wait_for_url("**/ladders/")


def test_a_colour_and_a_badge_are_seen_before_they_are_saved(new_page, director):
    page, claret = new_page(director, at_club=False), "rgb(125, 29, 58)"
    page.goto("/clubs/riverside/settings/look/")
    page.get_by_role("button", name="Claret").click()
    expect(page.locator(".preview .masthead")).to_have_css("background-color", claret)
    expect(page.locator("header.masthead")).not_to_have_css("background-color", claret)

    file = {"name": "badge.png", "mimeType": "image/png", "buffer": plain("blue")}
    page.get_by_label("Badge", exact=True).set_input_files(file)
    expect(page.locator("canvas")).to_be_visible()

    page.get_by_role("button", name="Save").click()
    expect(page.locator("header.masthead")).to_have_css("background-color", claret)
    expect(page.locator("header img")).to_have_js_property("naturalWidth", 72)
