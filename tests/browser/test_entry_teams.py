from playwright.sync_api import expect

from tests.browser.scoring_desk import all_saved, keys, line, open_board
from tests.events.nights import row_of, start_individual, start_round_robin


def test_match_cards_are_typed_a_table_at_a_time(page, club):
    session = start_round_robin(club, 2, boards_per_round=2)
    open_board(page, session)
    keys(page, "420⏎110⏎170⏎100-")
    all_saved(page)
    scores = [row_of(session, board, team).score for team in (1, 2) for board in (1, 2)]
    assert scores == [420, 110, 170, -100]
    expect(line(page, 1).locator(".ns-points")).to_have_text("5")
    expect(page.locator("#finished")).to_be_focused()


def test_an_individuals_player_counts_once_on_a_board(page, club):
    session = start_individual(club)
    open_board(page, session)
    first, second = (line(page, place).locator(".ns").input_value() for place in (1, 2))
    keys(page, f"420⏎←←{first[0]}/{second[-1]}⏎⏎450⏎")
    expect(line(page, 2)).to_contain_text(f"Player {first[0]} would be counted twice on board 1")
