from tests.cast import import_text
from tests.pages import text_of

# Pair 1 makes game for a top, goes down for a bottom, beats a contract for a top, and passes out.
NIGHT = """board,ns,ew,contract,by,score
1,1,3,4S,N,
1,2,4,2S+2,N,
2,1,3,4S-1,N,
2,2,4,3S,N,
3,1,3,4H-1,E,
3,2,4,3H,E,
4,1,3,,,PASS
4,2,4,,,PASS
"""


def test_boards_and_roles_at_matchpoints(client, club):
    page = client.get(import_text(club, NIGHT).url("scorecard", "1"))
    bottom, _, top, _ = bars = page.context["chart"].bars
    assert [bar.board for bar in bars] == [2, 4, 1, 3]
    assert (bottom.y, bottom.height) == ("50.00%", "50.00%")
    assert (top.y, top.height) == ("0.00%", "50.00%")
    assert page.context["gauges"][2] == ("below", "0.00%", "50.00%")
    assert "Above average on 2 boards, average on 1 and below on 1." in text_of(page)
    assert "As declarer 50% 2 contracts, 1 made In defence 100% 1 contract, 1 beaten" in text_of(
        page
    )


def test_east_west_at_imps(client, club):
    # 420 v 170 is 6 IMPs, -100 v 140 is 6, and 100 v -140 is 6.
    page = text_of(client.get(import_text(club, NIGHT, method="cross-imps").url("scorecard", "3")))
    assert "As declarer −6 IMPs a board 1 contract, 0 made" in page
    assert "In defence 0 IMPs a board 2 contracts, 1 beaten" in page


def test_with_no_contracts_only_the_boards_are_drawn(client, club):
    night = "board,ns,ew,score\n1,1,3,420\n1,2,4,450\n2,1,3,110\n2,2,4,90\n"
    page = client.get(import_text(club, night).url("scorecard", "1")).text
    assert "Boards from worst to best" in page
    assert "Where the points went" not in page
