from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.actions.boards import add_boards, remove_board
from scoring.actions.doubts import accept_doubt
from scoring.actions.pairs import name_pairs, remove_pair
from scoring.actions.sessions import delete_session, restore_session
from scoring.bridge.rulings import Ruling
from scoring.models import editing
from scoring.queries.change_words import Wording
from scoring.queries.check import check_of
from tests.pages import text_of

CORRECTION = "Board 1, 3 v 10: 4S= by N, NS 420 → 4S+1 by N, NS 450"


def correct(session, user=None, **values):
    with editing(session, user):
        session.rows.filter(ns__number=3).update(**values or {"score": 450, "tricks": 11})


def history(client, session):
    return text_of(client.get(session.url("history")))


def test_420_becomes_450_after_publishing(client, seven_tables, scorer):
    add_boards(seven_tables, scorer, [2])
    correct(seven_tables, scorer)
    points = {(row.score, row.ns_points) for row in seven_tables.rows.all()}
    assert points == {(460, 12), (450, 9), (430, 4), (-50, 0)}
    for address in (seven_tables.url("ranking"), seven_tables.url("traveller", 1)):
        page = text_of(client.get(address))
        assert CORRECTION in page
        assert scorer.username not in page
    assert "Corrected" not in client.get(seven_tables.url("traveller", 2)).text


def test_a_name_or_an_acceptance_is_no_correction(client, seven_tables):
    name_pairs(seven_tables, None, {(seven_tables.pairs.first().pk, "first_player"): "Ann Lee"})
    accept_doubt(seven_tables, None, check_of(seven_tables).open[0].key)
    assert "Corrected" not in client.get(seven_tables.url("ranking")).text


def test_history_says_who_changed_what(as_scorer, seven_tables, director):
    correct(seven_tables, director, score=450)
    pair = seven_tables.pairs.get(number=2)
    name_pairs(seven_tables, None, {(pair.pk, "first_player"): "Ann Lea"})
    seven_tables.club.players.update(name="Ann Lee")
    correct(seven_tables, stored_ruling=str(Ruling.artificial(60, 40)))
    seven_tables.penalties.create(pair=pair, reason="Slow play")
    page = history(as_scorer, seven_tables)
    assert "dora Correction Board 1, 3 v 10: 4S= by N, NS 420 → NS 450" in page
    assert "Pair 2: first player none → Ann Lee" in page
    assert "ruling none → NS average-plus, EW average-minus" in page
    assert "Penalty for pair 2: added (25% of a top, or 3 IMPs, Slow play)" in page


def test_what_was_removed_or_renumbered_keeps_its_name(as_scorer, seven_tables):
    correct(seven_tables)
    with editing(seven_tables):
        seven_tables.pairs.filter(number=3).update(number=33)
    remove_pair(seven_tables.pairs.get(number=33), None)
    remove_board(seven_tables.boards.get(), None)
    page = history(as_scorer, seven_tables)
    assert CORRECTION in page
    assert "Board 1, 33 v 10: removed (4S+1 by N, NS 450)" in page
    assert "1 board, 6 traveller lines" in page


def test_a_column_without_words_of_its_own_is_still_told():
    before, after = ({"board": {"1": {"number": 4, "par_score": par}}} for par in (None, 620))
    assert Wording({}, {}).details(before, after)[0].words == "Board 4: par score none → 620"


def test_a_long_history_takes_no_more_queries(as_scorer, seven_tables, scorer):
    def queries():
        name_pairs(seven_tables, scorer, {(pair, "first_player"): f"Ann {seven_tables.revision}"})
        with CaptureQueriesContext(connection) as captured:
            as_scorer.get(seven_tables.url("history"))
        return len(captured)

    pair = seven_tables.pairs.first().pk
    few = queries()
    for turn in range(41):
        correct(seven_tables, scorer, score=(450, 480)[turn % 2])
    assert queries() == few
    assert "Page 1 of 2" in history(as_scorer, seven_tables)


def test_undo_shows_its_effect_first(as_scorer, seven_tables):
    correct(seven_tables)
    address = seven_tables.url("undo", 2)
    assert "NS 450 → 4S= by N, NS 420" in text_of(as_scorer.get(address))
    assert seven_tables.rows.get(ns__number=3).score == 450
    assert "Undone by change 3" in as_scorer.post(address, follow=True).text
    assert seven_tables.rows.get(ns__number=3).score == 420
    assert "undone already, by change 3" in as_scorer.post(address).text


def test_undoing_a_restoration_leaves_the_deleted_session(as_scorer, seven_tables):
    delete_session(seven_tables, None)
    restore_session(seven_tables, None)
    assert as_scorer.post(seven_tables.url("undo", 3)).url == seven_tables.club.get_absolute_url()


def test_times_are_the_clubs_own(as_scorer, club, seven_tables):
    club.time_zone = "Australia/Brisbane"  # ten hours ahead all year
    club.save()
    seven_tables.changes.update(made_at="2021-09-21T20:30Z")
    assert "22 Sep 2021, 06:30" in history(as_scorer, seven_tables)
