"""Tagged sessions, points for places and rules for partners.

In one list of 14, North-South 4 shares 1st place with one other pair, and 1 shares 5th with five.
At cross-IMPs, 4 and 6 each win 15 and share 2nd.
"""

import datetime

import pytest

from scoring.actions.ladders import save_ladder, tag_session
from scoring.actions.sessions import publish, set_regular, unpublish
from scoring.models import Ladder, editing
from tests.cast import TUESDAY
from tests.events import nights
from tests.page_forms import open_form
from tests.pages import pdf_text, table_rows, text_of
from tests.season import play
from tests.views.test_ladders import FORM, scores_pages

NEW = "/clubs/riverside/ladders/new/"
MARCH = {"first_date": datetime.date(2025, 3, 1), "last_date": datetime.date(2025, 3, 31)}


def cup(club, **recipe):
    return save_ladder(Ladder(club=club, name="Cup", **MARCH), **recipe)


def rows(client, ladder):
    found = table_rows(client.get(ladder.get_absolute_url()))[1:]
    return [" ".join(row).strip() for row in found]


def box(ladder, session):
    return f"counts_{ladder.pk}_{session.pk}"


def test_it_counts_its_regular_sessions_nights_as_they_change(client, club):
    regular = club.regular_sessions.create(name="Tuesday Pairs", weekday=2)
    ladder = cup(club, tagged_only=True, regulars=[regular.pk])
    set_regular(play(club, "2025-03-04", {4: "Ada Birch"}), None, regular)
    set_regular(play(club, "2025-04-01", {7: "Ada Birch"}), None, regular)
    other = play(club, "2025-03-11", {1: "Ada Birch"})
    assert rows(client, ladder) == ["1 Ada Birch 1 score 100.00%"]
    assert "scores at Tuesday Pairs, without" in text_of(client.get(ladder.get_absolute_url()))
    set_regular(other, None, regular)
    assert rows(client, ladder) == ["1 Ada Birch 2 scores 75.00%"]


def test_a_session_is_left_out_from_the_ladder_and_put_back(as_director, club):
    ladder = cup(club)
    play(club, "2025-03-04", {4: "Ada Birch"})
    poor = play(club, "2025-03-11", {7: "Ada Birch"})
    address = f"{ladder.get_absolute_url()}sessions/"
    open_form(as_director, address).send(**{box(ladder, poor): []})
    assert rows(as_director, ladder) == ["1 Ada Birch 1 score 100.00%"]
    assert (
        f"Left out: {poor.title}, 11 Mar 2025." in as_director.get(ladder.get_absolute_url()).text
    )
    open_form(as_director, address).send(**{box(ladder, poor): "on"})
    assert rows(as_director, ladder) == ["1 Ada Birch 2 scores 50.00%"]
    assert not ladder.tags.exists()


def test_a_stale_page_keeps_another_directors_tag(as_director, club):
    ladder = cup(club, tagged_only=True)
    ours, theirs = (play(club, f"2025-03-{day}", {4: "Ada Birch"}) for day in (11, 18))
    form = open_form(as_director, f"{ladder.get_absolute_url()}sessions/")
    tag_session(ladder, theirs, True)
    form.send(**{box(ladder, ours): "on"})
    assert rows(as_director, ladder) == ["1 Ada Birch 2 scores 100.00%"]


def test_the_desk_adds_a_late_round_and_offers_nothing_without_a_cup(as_director, club):
    late = play(club, "2025-04-08", {4: "Ada Birch"})
    ladder = cup(club)
    assert "Ladders and cups" not in as_director.get(late.url("desk")).text
    save_ladder(ladder, honours_name="Cup")
    assert late.url("session-ladders") in as_director.get(late.url("desk")).text
    open_form(as_director, late.url("session-ladders")).send(**{box(ladder, late): "on"})
    assert rows(as_director, ladder) == ["1 Ada Birch 1 score 100.00%"]
    unpublish(late, None)
    assert rows(as_director, ladder) == []
    assert "8 Apr" not in as_director.get(ladder.get_absolute_url()).text


def test_places_score_points_that_ties_share_at_imps_too(client, club):
    ladder = cup(club, counts="places", place_points="10 8 6 4 2 1", best=2, fewest_sessions=1)
    play(club, "2025-03-04", {1: "Ada Birch", 4: "Finn Reed", 3: "Kit Alder"})
    play(club, "2025-03-11", {4: "Ada Birch", 7: "Finn Reed"}, method="cross-imps")
    play(club, "2025-03-18", {7: "Ada Birch"})
    assert rows(client, ladder) == [
        "1 Finn Reed 2 scores 9",
        "2 Ada Birch Best 2 of 3 scores 7.5",
        "3 Kit Alder 1 score 0",
    ]
    page = text_of(client.get(scores_pages(client, ladder)[1]))
    assert "7.5 points" in page
    assert "4 Mar 2025 0.5 equal 5th: (2 + 1) ÷ 6 11 Mar 2025 7 equal 2nd: (8 + 6) ÷ 2" in page
    assert "18 Mar 2025 0 dropped" in page
    sheet = pdf_text(client.get(f"{ladder.get_absolute_url()}print/ladder.pdf"))
    assert "Ada Birch 7.5 3 0.5 7 (0)" in sheet
    assert "Points" in sheet


def test_each_list_of_a_two_winner_night_has_its_own_points(client, club):
    ladder = cup(club, counts="places", place_points="10 8 6 3")
    play(club, "2025-03-04", {4: "Ada Birch", 1: "Finn Reed"}, winners=2)
    assert rows(client, ladder) == ["1 Ada Birch 1 score 10", "2 Finn Reed 1 score 3"]


def test_rules_for_partners_say_what_counts_and_who_lacks_what(client, club):
    ladder = cup(club, fewest_sessions=2, fewest_partners=2, most_with_partner=1)
    play(club, "2025-03-04", {1: "Ada Birch & Finn Reed"})
    play(club, "2025-03-11", {4: "Ada Birch & Finn Reed"})
    play(club, "2025-03-18", {7: "Ada Birch & Kit Alder"})
    needs = "Needs 1 more score and 1 more partner"
    assert rows(client, ladder) == [
        "1 Ada Birch Best 2 of 3 scores, 2 partners 50.00%",
        "Not placed",
        "Finn Reed Best 1 of 2 scores, 1 partner. "
        "Needs 1 more score within the limit and 1 more partner 100.00%",
        f"Kit Alder 1 score, 1 partner. {needs} 0.00%",
    ]
    club.players.filter(name="Kit Alder").update(hidden=True)
    page = text_of(client.get(scores_pages(client, ladder)[0]))
    assert "4 Mar 2025 with Finn Reed, over the limit for one partner 50.00% dropped" in page
    assert "18 Mar 2025 with Name withheld 0.00%" in page
    assert needs in pdf_text(client.get(f"{ladder.get_absolute_url()}print/ladder.pdf"))


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ({"place_points": ""}, "Give points for 1 to 100 places"),
        ({"place_points": "1 " * 101}, "Give points for 1 to 100 places"),
        ({"place_points": "10 -8"}, "“-8” is not a number"),
        ({"place_points": "10 6 8"}, "Place 3 would score more"),
        ({"place_points": "10", "with_handicap": "on"}, "Places have no handicaps"),
    ],
)
def test_a_bad_scale_is_refused(as_director, club, slip, message):
    assert message in as_director.post(NEW, FORM | {"counts": "places"} | slip).text
    assert not club.ladders.exists()


def test_next_years_keeps_the_recipe_and_is_started_once(as_director, club):
    regular = club.regular_sessions.create(name="Tuesday Pairs", weekday=2)
    recipe = {"name": "Cup 2022–23", "first_date": "2022-09-01", "last_date": "2023-02-28"}
    recipe |= {"counts": "places", "place_points": "10, 7.5", "honours_name": "Cup"}
    as_director.post(NEW, FORM | recipe | {"sessions": "tagged", "regulars": regular.pk})
    old = club.ladders.get()
    tag_session(old, play(club, "2022-10-04", {}), True)
    assert "Start next year" in as_director.get(old.get_absolute_url()).text
    first, second = (open_form(as_director, f"{old.get_absolute_url()}next/") for _ in "12")
    first.send()
    assert "already has these dates" in second.send().text
    new = club.ladders.exclude(pk=old.pk).get()
    assert (new.name, str(new.last_date)) == ("Cup 2023–24", "2024-02-29")
    assert (new.place_points, new.tagged_only, new.tags.get().regular) == ("10 7.5", True, regular)
    assert "Start next year" not in as_director.get(old.get_absolute_url()).text


def test_a_ladder_that_has_not_begun_offers_no_later_year(as_director, club):
    dates = {"first_date": datetime.date(2999, 1, 1), "last_date": datetime.date(2999, 12, 31)}
    ladder = cup(club, honours_name="Cup", **dates)
    assert "Start next year" not in as_director.get(ladder.get_absolute_url()).text


def test_a_plain_ladder_has_the_cups_links_only_on_its_form(as_director, club):
    address = cup(club).get_absolute_url()
    pages = as_director.get(address).text + as_director.get("/clubs/riverside/ladders/").text
    for link in (f"{address}sessions/", f"{address}next/", "/clubs/riverside/honours/"):
        assert link not in pages
        assert link in as_director.get(f"{address}edit/").text


def points_from(client, session, by):
    publish(session, None)
    dates = {"first_date": TUESDAY, "last_date": TUESDAY}
    return rows(client, cup(session.club, by=by, counts="places", place_points="10 8 3", **dates))


def test_both_pairs_of_a_team_take_its_share_of_the_points(client, club):
    """Teams 1 and 3 win alike, so share 10 + 8, and the others share 3 + 0."""
    nights.name_everybody(session := nights.start_swiss_teams(club, 4))
    nights.play_round(session, 1)
    found = points_from(client, session, "partnership")
    assert [row.split()[-1] for row in found] == ["9"] * 4 + ["1.5"] * 4
    assert found[3] == "1= Cat Cole & Dan Cole 1 score 9"


def test_each_player_of_an_individual_takes_their_own_points(client, club):
    """8-1 beat 5-7 and 4-3 beat 2-6, so four share 10 + 8 + 3."""
    nights.name_everybody(session := nights.start_individual(club), 1)
    with editing(session):
        nights.enter(session, 1, "8-1", "450")
        nights.enter(session, 1, "2-6", "420")
    winners = [f"1= Ann {name} 1 score 5.25" for name in ("Abbot", "Cole", "Dunn", "Hill")]
    assert points_from(client, session, "player")[:5] == [*winners, "5= Ann Baker 1 score 0"]
