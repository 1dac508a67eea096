import re
from fractions import Fraction

import pytest

from scoring.actions.merging import merge_players
from scoring.actions.rulings import set_ranked
from scoring.actions.sessions import delete_session
from scoring.bridge.table_result import TableResult
from scoring.models import editing
from tests.pages import pdf_text, table_rows, text_of
from tests.season import play, queries_for

ADA_FINN = "Ada Birch & Finn Reed"
FORM = {"name": "Spring", "by": "player", "first_date": "2025-03-04", "last_date": "2025-03-25"}


@pytest.fixture
def ladder(club):
    return club.ladders.create(**FORM)


def change(ladder, **recipe):
    ladder.club.ladders.update(**recipe)


def standings(client, ladder):
    rows = table_rows(client.get(ladder.get_absolute_url()))
    lines = [" ".join(row).strip() for row in rows if row[-1].endswith("%")]
    return [re.sub(r" (Best \d+ of )?\d+ scores?", "", line) for line in lines]


def scores_pages(client, ladder):
    address = ladder.get_absolute_url()
    return [address + link for link in re.findall(r'"(scores/\w+/)"', client.get(address).text)]


def test_only_published_ranked_matchpoint_scores_on_the_chosen_days_count(client, club, ladder):
    change(ladder, weekday=2)
    play(club, "2025-03-04", {4: "Ada Birch"})
    play(club, "2025-03-25", {1: "Ada Birch"})
    for date in ("2025-02-25", "2025-04-01", "2025-03-12"):
        play(club, date, {7: "Ada Birch"})
    play(club, "2025-03-11", {7: "Ada Birch"}, publish=False)
    play(club, "2025-03-11", {7: "Ada Birch"}, method="butler")
    delete_session(play(club, "2025-03-11", {7: "Ada Birch"}), None)
    set_ranked(play(club, "2025-03-18", {7: "Ada Birch"}).pairs.get(number=7), None, False, "")
    assert standings(client, ladder) == ["1 Ada Birch 75.00%"]


def test_the_page_and_the_sheet_show_which_scores_count(client, club, ladder):
    change(ladder, best=2, fewest_sessions=2)
    first = play(club, "2025-03-04", {4: ADA_FINN})
    play(club, "2025-03-11", {3: "Ada Birch"})
    play(club, "2025-03-18", {1: "Ada Birch"})
    page = client.get(scores_pages(client, ladder)[0])
    unplaced = "Finn Reed. Needs 1 more score 100.00%"
    assert standings(client, ladder) == ["1 Ada Birch 75.00%", unplaced]
    assert "Fewer than 2 sessions Finn Reed" in text_of(client.get(ladder.get_absolute_url()))
    assert "Ada Birch 75.00% Best 2 of 3 scores, 1st." in text_of(page)
    assert "4 Mar 2025 100.00% 11 Mar 2025 16.67% dropped" in text_of(page)
    assert f'href="{first.url("scorecard", "4")}"' in page.text
    sheet = pdf_text(client.get(f"{ladder.get_absolute_url()}print/ladder.pdf"))
    for words in ("75.00% 3 100.00 (16.67) 50.00", "Fewer than 2", club.name, "Page 1 of 1"):
        assert words in sheet


def test_a_partnership_is_the_same_whoever_is_named_first(client, club, ladder):
    change(ladder, by="partnership")
    play(club, "2025-03-04", {4: ADA_FINN, 1: "Kit Alder"})
    play(club, "2025-03-11", {1: "Finn Reed & Ada Birch"})
    assert standings(client, ladder) == [f"1 {ADA_FINN} 75.00%"]


def test_handicaps_count_only_on_a_handicap_ladder(client, club, ladder):
    session = play(club, "2025-03-04", {1: "Ada Birch", 2: "Finn Reed"})
    with editing(session):
        session.pairs.filter(number=1).update(handicap=Fraction("-3.1"))
    assert standings(client, ladder) == ["1= Ada Birch 50.00%", "1= Finn Reed 50.00%"]
    change(ladder, with_handicap=True)
    assert standings(client, ladder) == ["1 Finn Reed 50.00%", "2 Ada Birch 46.90%"]


def test_it_follows_a_correction(client, club, ladder):
    session = play(club, "2025-03-04", {1: "Ada Birch", 3: "Finn Reed"})
    assert standings(client, ladder) == ["1 Ada Birch 50.00%", "2 Finn Reed 16.67%"]
    with editing(session):
        row = session.rows.get(ns__number=3)
        row.result = TableResult.of_score(450)
        row.save()
    assert standings(client, ladder) == ["1 Finn Reed 75.00%", "2 Ada Birch 33.33%"]


def test_merging_two_spellings_gives_one_row(client, club, ladder):
    play(club, "2025-03-04", {4: "Ada Birch"})
    play(club, "2025-03-11", {1: "Ada Burch"})
    assert standings(client, ladder) == ["1 Ada Birch 100.00%", "2 Ada Burch 50.00%"]
    merge_players(*club.players.order_by("name"))
    assert standings(client, ladder) == ["1 Ada Birch 75.00%"]


def test_a_hidden_player_has_no_name_link_or_id(client, club, ladder):
    play(club, "2025-03-04", {4: "Ada Birch"})
    club.players.update(hidden=True)
    page = client.get(ladder.get_absolute_url()).text
    assert standings(client, ladder) == ["1 Name withheld 100.00%"]
    assert 'data-players=""' in page
    assert f"players/{club.players.get().pk}/" not in page
    assert "Birch" not in page + pdf_text(
        client.get(f"{ladder.get_absolute_url()}print/ladder.pdf")
    )


def test_more_sessions_and_players_take_no_more_queries(client, club, ladder):
    play(club, "2025-03-04", {4: ADA_FINN})
    few = queries_for(client, ladder.get_absolute_url())
    for day in (11, 18):
        play(club, f"2025-03-{day}", {n: f"North {n} & South {day}{n}" for n in range(1, 8)})
    assert queries_for(client, ladder.get_absolute_url()) == few


def test_a_director_makes_edits_and_deletes_a_ladder(as_director, club):
    def moves_the_club_on(address, fields):
        club.refresh_from_db()
        before = club.revision
        page = as_director.post(address, fields, follow=True)
        club.refresh_from_db()
        assert club.revision > before
        return text_of(page)

    page = moves_the_club_on("/clubs/riverside/ladders/new/", FORM | {"best": 4, "weekday": 2})
    assert "best 4 scores on Tuesdays, without handicaps. It takes 4 sessions" in page
    address = club.ladders.get().get_absolute_url()
    page = moves_the_club_on(f"{address}edit/", FORM | {"by": "partnership"})
    assert "each partnership’s scores, without handicaps. No scores yet" in page
    assert "No ladders yet" in moves_the_club_on(f"{address}delete/", {})


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"last_date": "2025-03-03"}, "The last date is before the first."),
        ({"first_date": "2025-02-30"}, "That is not a date."),
        ({"best": "0"}, "Give a whole number from 1 to 999."),
    ],
)
def test_a_slip_is_named_and_the_form_is_kept(as_director, club, slip, message):
    page = as_director.post("/clubs/riverside/ladders/new/", FORM | slip).text
    assert message in page
    assert 'value="Spring"' in page
    assert not club.ladders.exists()


def test_another_clubs_director_cannot_reach_it(as_outsider, ladder):
    for page in ("", "edit/", "delete/"):
        assert as_outsider.post(f"/clubs/hilltop/ladders/{ladder.pk}/{page}").status_code == 404


@pytest.mark.parametrize(
    ("handicapped", "words"),
    [(0, "without handicaps so far"), (1, "handicaps in only 1 of 3"), (3, "with handicaps")],
)
def test_a_ladder_claims_only_the_handicaps_that_its_sessions_have(
    client, club, ladder, handicapped, words
):
    change(ladder, with_handicap=True)
    sessions = [play(club, f"2025-03-{day}", {1: "Ada Birch"}) for day in (11, 18, 25)]
    for session in sessions[:handicapped]:
        with editing(session):
            session.pairs.update(handicap=Fraction(0))
    page = text_of(client.get(ladder.get_absolute_url()))
    assert words in page
    assert words in text_of(client.get("/clubs/riverside/ladders/"))
    assert ("2 of these 3 sessions have no handicaps" in page) == (handicapped == 1)


def test_an_empty_sessions_needed_stays_empty_and_follows_the_best(as_director, club):
    as_director.post("/clubs/riverside/ladders/new/", FORM | {"best": 4})
    address = f"{club.ladders.get().get_absolute_url()}edit/"
    assert as_director.get(address).context["form"]["fewest_sessions"].value() is None
    assert "It takes 6" in as_director.post(address, FORM | {"best": 6}, follow=True).text
    as_director.post(address, FORM | {"best": 6, "fewest_sessions": 6})
    assert as_director.get(address).context["form"]["fewest_sessions"].value() == 6


def test_averages_that_look_tied_show_another_decimal(client, club, ladder):
    change(ladder, with_handicap=True)
    session = play(club, "2025-03-04", {1: "Ada Birch", 3: "Finn Reed"})
    with editing(session):  # 1/6 is 16.667%, and 50% less 33.33 is 16.670%
        session.pairs.filter(number=1).update(handicap=Fraction("-33.33"))
    page = text_of(client.get(ladder.get_absolute_url()))
    assert "1 Ada Birch 1 score 16.67%16.670%" in page
    assert "2 Finn Reed 1 score 16.67%16.667%" in page
    assert "unrounded average" in page
