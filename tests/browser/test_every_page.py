"""Every kind of page, with the demo's data: no axe-core violation, and no sideways scrolling."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.tour import furnished_demo, tour

# A long list has the faults of its first few items, and takes axe many times as long.
AUDIT = """async () => {
  const width = document.documentElement.scrollWidth;
  const rest = document.querySelectorAll("main :is(tr, li):nth-child(n + 9):not(.me)");
  rest.forEach((row) => row.remove());
  const { violations } = await axe.run({ resultTypes: ["violations"] });
  const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`);
  return width > innerWidth ? [...faults, `${width}px wide`] : faults;
}"""


@pytest.mark.parametrize(("scheme", "width"), [("light", 320), ("dark", 1280)])
def test_every_page_is_accessible(new_page, scheme, width):
    club, director, latest = furnished_demo()
    pages = tour(director, latest.get_absolute_url(), club.get_absolute_url())
    assert len(pages) > 50
    look = {"color_scheme": scheme, "viewport": {"width": width, "height": 800}, "bypass_csp": True}
    staff, member = new_page(director, **look), new_page(**look)
    me = latest.pairs.first().first_player_id
    staff.evaluate(f"localStorage.setItem('clubscore.me.{club.get_absolute_url()}', {me})")

    faults = {}
    public = ["/", "/login/", "/calculator/", "/nowhere/"]
    for page, addresses in ((staff, pages.values()), (member, public)):
        page.add_init_script(AXE_SCRIPT)
        for address in addresses:
            page.goto(address)
            if found := page.evaluate(AUDIT):
                faults[address] = found
    assert not faults, "\n".join(f"{address} {found}" for address, found in faults.items())
