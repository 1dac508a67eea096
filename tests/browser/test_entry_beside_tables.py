"""The scorer types a paper traveller while tables send results for the same board."""

from playwright.sync_api import expect

from tests.browser.scoring_desk import all_saved, keys, line, open_board, scores
from tests.live.tables import Table


def test_a_tables_result_clashes_only_if_it_differs(page, live):
    open_board(page, live, 1)
    for row in live.rows.filter(board__number=1, table__in=[1, 2]):
        Table(live, row.table).enter(row.round, lead="DA")
    keys(page, "420⏎450⏎400⏎")
    expect(line(page, 2)).to_contain_text("The phone at table A2 has saved this line as")
    expect(line(page, 1).locator(".text")).to_have_value("4S= N DA")
    line(page, 2).get_by_role("button", name="Keep mine").click()
    all_saved(page)
    assert scores(live, 1)[:3] == [420, 450, 400]
