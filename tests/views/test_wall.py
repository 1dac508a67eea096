from scoring.actions.pairs import name_pairs
from tests.cast import import_worked
from tests.pages import table_rows


def test_the_wall_is_sent_again_only_after_a_change(as_scorer, club, howell):
    winners = howell.pairs.get(number=9)
    name_pairs(howell, None, {(winners.pk, "first_player"): "Ada Birch"})
    page = as_scorer.get(howell.url("wall"))
    assert table_rows(page)[1] == ["1", "9", "Ada Birch", "72.50%"]
    shown = {"shown": page.context["revision"]}
    assert as_scorer.get(howell.url("wall"), shown).status_code == 204

    player = club.players.get()
    player.hidden = True
    player.save()
    assert table_rows(as_scorer.get(howell.url("wall"), shown))[1][2] == "Name withheld"


def test_the_wall_shows_imps(as_scorer, club):
    session = import_worked(club, "seven-tables-one-board.csv")
    session.stored_rules |= {"method": "butler"}
    session.save()
    rows = table_rows(as_scorer.get(session.url("wall")))
    assert rows[0][-1] == "IMPs"
    assert rows[1][-1].startswith("+")
