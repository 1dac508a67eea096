"""A phone at a table, worked by taps as a player works it."""

import re

from playwright.sync_api import expect

SMALL_PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True}
SEATS = {"N": "North", "E": "East", "S": "South", "W": "West"}
SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades", "NT": "No trumps"}
PATIENCE_MS = 20_000
# A new screen ignores taps for a moment, which over a whole night adds up to minutes.
NO_SHIELD = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("#shield { display: none }");
  document.adoptedStyleSheets = [sheet];
}"""


def address(session, table, section="A"):
    return session.live_tables.get(section=section, number=table).card.get_absolute_url()


def saved(session, table):
    """The North-South score on each board that has one at this table."""
    rows = session.rows.filter(table=table, score__isnull=False)
    return dict(rows.values_list("board__number", "score"))


class TablePhone:
    """A board is `enter(...)`, then `go_on()`. A round begins with `start()`.

    Screens: welcome, names, find-name, keypad, lead, lead-doubt, read-back, result, clash, held,
    refused, boards, move, follow, sit-out, end, call-called, call-failed, not-live, ended, no-code.
    """

    def __init__(self, new_page, path=None, *, shielded=False, page=None, **options):
        self.page = page or new_page(**SMALL_PHONE | options)
        self.status = self.page.locator("#status")
        self.main = self.page.locator("main")
        self.taps = 0
        if not shielded:
            self.page.add_init_script(NO_SHIELD)
        if path:
            self.scan(path)

    def stop_time(self):
        """Before `scan`. The page then polls and gives up only when a test says so."""
        self.page.clock.install(time="2030-01-01")
        self.page.clock.pause_at("2030-01-02")

    def scan(self, path):
        self.page.goto(path)
        self._wait_for_state()

    def reload(self):
        self.page.reload()
        self._wait_for_state()

    def _wait_for_state(self):
        self.page.locator("[data-screen]:not([data-screen=loading])").wait_for()

    @property
    def screen(self):
        return self.page.locator("[data-screen]").get_attribute("data-screen")

    def wait_for(self, screen):
        found = self.page.locator("[data-screen]")
        expect(found).to_have_attribute("data-screen", screen, timeout=PATIENCE_MS)

    def shows(self, words):
        expect(self.page.locator("body")).to_contain_text(words, timeout=PATIENCE_MS)

    def has_fate(self, words):
        expect(self.page.locator("#fate")).to_have_text(words, timeout=PATIENCE_MS)

    def key(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.key(name).click()
            self.taps += 1

    def start(self, round_=None, *, follow=None, names=False):
        """Joins, or starts the next round. `follow` is "North-South" or "East-West"."""
        if round_:
            self.shows(re.compile(f"[Rr]ound {round_}(?! is over)"))
        self.tap(f"Start as {follow}" if follow else re.compile("^Start (scoring|round)"))
        if self.screen == "names" and not names:
            self.tap(re.compile("^(Leave names for later|Go on)$"))

    def find_name(self, seat, typed, name=None):
        self.tap(re.compile(f"^{seat} "))
        self.page.get_by_role("textbox").fill(typed)
        self.tap(re.compile(re.escape(name or typed)))
        self.wait_for("names")

    def open_board(self, number):
        """Its keypad, or its result if it has one."""
        on_keypad = self.page.locator("[data-screen=keypad] h1")
        if on_keypad.all_inner_texts() != [f"Board {number}"]:
            self.tap("Boards", re.compile(f"^Board {number} (?!is|needs)"))

    def key_in(self, contract, by=None, tricks=None, lead=None):
        """Up to the read-back. `contract` is like "4S", "3NTX" or "PASS", and `lead` like "DA"."""
        self.wait_for("keypad")
        if contract == "PASS":
            return self.tap("Passed out")
        if lead:
            self.tap(re.compile("^Lead"), SUITS[lead[0]], lead[1].replace("T", "10"))
        level, strain, doubles = re.fullmatch("(.)(NT|.)(X*)", contract.upper()).groups()
        wanted = [f"Level {level}", SUITS[strain]]
        wanted += [[], ["Doubled"], ["Redoubled"]][len(doubles)]
        pressed = self.page.locator("[aria-pressed=true]").evaluate_all(
            "keys => keys.map(key => key.ariaLabel)"
        )
        undoubled = [name for name in pressed if name.endswith("oubled") and not doubles]
        wanted += [SEATS[by], f"{tricks} trick{'s' * (tricks != 1)}"]
        self.tap(*undoubled, *(name for name in wanted if name not in pressed))
        if pressed and self.screen == "keypad":
            self.tap("Done")
        return None

    def enter(self, board, contract, by=None, tricks=None, lead=None):
        """Keys it in and confirms it. It does not wait for the server."""
        self.open_board(board)
        self.key_in(contract, by, tricks, lead)
        self.tap("Confirm")

    def correct(self, board, contract, by=None, tricks=None):
        self.open_board(board)
        self.tap("Correct it")
        self.key_in(contract, by, tricks)
        self.tap("Confirm")

    def go_on(self):
        """From a result, to the next board or the move."""
        self.tap(re.compile("^(Next board|Go on)$"))

    def leave_for_late_play(self):
        self.tap("Boards", "Leave the rest for a late play")

    def catch_up(self):
        """Sends and polls now, as when the wifi comes back."""
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def polled(self):
        """Returns once the page has taken in the server's state as it is now."""
        self.page.evaluate("""async () => {
          const main = document.querySelector("script[type=module]").src;
          await (await import(new URL("link.js", main))).sync();
        }""")

    def cut_network(self):
        self.page.context.set_offline(True)

    def restore_network(self):
        self.page.context.set_offline(False)
        self.catch_up()

    def wait_until_sent(self):
        """Every result has had its answer, whatever that was."""
        self.catch_up()
        expect(self.status).to_have_attribute("data-waiting", "0", timeout=PATIENCE_MS)
