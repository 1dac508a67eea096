"""The table's page has many screens at one address, which no tour of links can reach."""

import json
import re

from axe_playwright_python.base import AXE_SCRIPT
from django.templatetags.static import static

from scoring.bridge.contracts import ALL_CONTRACTS
from scoring.bridge.points import ns_score
from scoring.bridge.seats import Seat, Vulnerability
from scoring.models import Club
from tests.browser.table_phone import TablePhone, address
from tests.browser.test_every_page import AUDIT, COLOURS, WIDTH
from tests.live.devices import Device

SCORES = """async ([address, plays]) => {
  const { scoreOf } = await import(address);
  return JSON.stringify(JSON.parse(plays).map(
    ([contract, by, tricks, vulnerable]) => scoreOf({ contract, by, tricks }, vulnerable)));
}"""


def test_the_score_that_is_read_back_is_the_engines(new_page, live):
    plays = [
        (contract, seat, tricks, vulnerability)
        for contract in ALL_CONTRACTS
        for seat in Seat
        for tricks in range(14)
        for vulnerability in Vulnerability
    ]
    sent = json.dumps([(str(c), seat.value, tricks, v.value) for c, seat, tricks, v in plays])
    page = TablePhone(new_page, address(live, 1)).page
    scores = page.evaluate(SCORES, [static("js/live/table/words.js"), sent])
    assert json.loads(scores) == [ns_score(*play) for play in plays]


def test_its_screens_are_accessible(new_page, live):
    Club.objects.update(asks_for_lead=True)
    Device(live, 7).enter(2, 1, "3NT= S")
    phone = TablePhone(new_page, bypass_csp=True)
    page, faults = phone.page, {}
    page.add_init_script(AXE_SCRIPT)
    # axe cannot work out contrast over the gradient that shows there is more to scroll to.
    page.add_init_script("""{
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(".body { background: none }");
      document.adoptedStyleSheets.push(sheet);
    }""")

    def audit(screen):
        phone.wait_for(screen)
        found = ["scrolls sideways"] * (page.evaluate(WIDTH) > 0) + page.evaluate(AUDIT, {})
        page.emulate_media(color_scheme="dark")
        faults[screen] = found + page.evaluate(AUDIT, COLOURS)
        page.emulate_media(color_scheme="light")

    phone.scan(address(live, 1))
    audit("welcome")
    phone.start(names=True)
    phone.tap(re.compile("^North "))
    audit("find-name")
    phone.tap("Back", "Leave names for later", "Level 4", "Hearts")
    audit("keypad")
    phone.tap("North", "10 tricks")
    audit("read-back")
    phone.tap("Confirm")
    phone.shows("Other tables")
    audit("result")
    phone.go_on()
    phone.key_in("PASS")
    Device(live, 1).enter(1, 2)
    phone.tap("Confirm")
    phone.shows("Already saved")
    audit("clash")
    phone.go_on()
    audit("move")
    assert not any(faults.values()), faults
