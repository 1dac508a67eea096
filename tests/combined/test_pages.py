import datetime
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.actions.club_deletion import delete_club
from scoring.actions.combined import save_event
from scoring.actions.erasing import erase_player
from scoring.actions.events.naming import name_places
from scoring.actions.merging import merge_players
from scoring.actions.rulings import give_penalty
from scoring.actions.sessions import delete_session, publish, restore_session, unpublish
from scoring.bridge.rules import Method
from scoring.models import CombinedEvent, CombinedPart, editing
from scoring.queries.combined.table import event_table
from scoring.queries.names.places import Place
from tests.cast import TUESDAY, import_text
from tests.combined.sessions import ADA_AND_BEN, table
from tests.events.nights import play_round, start_round_robin
from tests.page_forms import open_form
from tests.pages import pdf_text, table_rows, text_of

NEXT_WEEK = TUESDAY + datetime.timedelta(weeks=1)


def championship(club, second_pair="Ben Cole & Ada Birch", **recipe):
    """Ada and Ben get 60% on one board, and then 50% on two under another number."""
    first = import_text(club, table([3], 6))
    second = import_text(club, table([2, 3], 6, second_pair, shift=2), date=NEXT_WEEK)
    event = save_event(CombinedEvent(club=club), [second, first], name="The Shield", **recipe)
    return event, first, second


def ada(event):
    event.refresh_from_db()
    return next(row for row in event_table(event).rows if row.names == ADA_AND_BEN)


def token(session, number):
    return f"{session.pk}-{session.pairs.get(number=number).pk}"


def test_a_director_makes_an_event_that_is_linked_explained_and_printed(club, as_director, client):
    sessions = [import_text(club, table(wins, 6)) for wins in ([3], [2, 3])]
    form = open_form(as_director, "/clubs/riverside/events/new/")
    address = form.send(name="The <Shield>", sessions=[each.pk for each in sessions]).url
    for page in (club, *sessions):
        assert f'href="{address}"' in client.get(page.get_absolute_url()).text
    page, event = client.get(address), CombinedEvent.objects.get()
    assert [ADA_AND_BEN, "60.00%", "50.00%", "53.33%"] in [row[1:] for row in table_rows(page)]
    assert ("Provisional" in page.text, "<Shield>" in page.text) == (False, False)
    assert "(6 + 10) ÷ (10 + 20) = 53.33%." in text_of(client.get(ada(event).url))
    assert f"{ADA_AND_BEN} 60.00% 50.00% 53.33%" in pdf_text(
        client.get(event.url("combined-sheet"))
    )


def test_a_club_without_one_is_never_asked_about_them(seven_tables, client):
    with CaptureQueriesContext(connection) as queries:
        pages = [client.get(each.get_absolute_url()) for each in (seven_tables, seven_tables.club)]
    assert not any("scoring_combined" in query["sql"] for query in queries)
    assert not any("/events/" in page.text for page in pages)


def test_it_follows_a_correction_unpublishing_and_deletion(club, client):
    event, first, second = championship(club, total="mean")
    assert ada(event).figure == "55.00%"
    assert [row.place_words for row in event_table(event).winners] == ["1=", "1="]  # on 100%
    give_penalty(first.pairs.get(number=1), None, 20, "Late")
    assert ada(event).figure == "45.00%"
    for take_out, put_back in (unpublish, publish), (delete_session, restore_session):
        take_out(second, None)
        page = client.get(event.get_absolute_url())
        assert "Provisional: 1 of 2 sessions is in." in page.text
        assert "28 September" not in page.text
        assert (ada(event).figure, event_table(event).winners) == ("40.00%", [])
        assert client.get(event.url("combined-entry", token(second, 3))).status_code == 404
        put_back(second, None)
        assert ada(event).figure == "45.00%"
    for session in first, second:
        unpublish(session, None)
    assert client.get(event.get_absolute_url()).status_code == 404
    assert "The Shield" not in client.get("/clubs/riverside/events/").text


def test_a_final_stays_the_final_when_its_qualifier_goes(club, as_director):
    event, first, _ = championship(club, qualifying=1)
    assert ada(event).figure == "52.00%"  # 3 + 10 out of 5 + 20
    assert ada(event).cells[0].working.endswith("6 out of 10. As a qualifier, it counts half: 3.")
    delete_session(first, None)
    assert "(deleted)" in as_director.get(event.url("edit-combined")).text
    assert open_form(as_director, event.url("edit-combined")).send(name="Cup").status_code == 302
    assert [each.heading for each in event_table(event).columns] == ["Final"]
    restore_session(first, None)
    assert ada(event).figure == "52.00%"


def test_a_final_that_was_imported_first_can_be_moved_after_its_qualifier(club, as_director):
    final, qualifier = (import_text(club, table(wins, 6)) for wins in ([2, 3], [3]))
    event = save_event(CombinedEvent(club=club), [qualifier, final], name="Cup", qualifying=1)
    assert ada(event).figure == "55.00%"  # the wrong way round: 5 + 6 out of 10 + 10
    for ticked in [qualifier.pk], [final.pk, qualifier.pk]:
        open_form(as_director, event.url("edit-combined")).send(sessions=ticked)
    assert ada(event).figure == "52.00%"


def test_a_carry_over_that_goes_with_its_session_is_reported_and_never_doubled(club, as_director):
    event, first, second = championship(club, qualifying=1, carries=False)
    address = event.url("combined-carry-overs")
    open_form(as_director, address).send(**{token(first, 1): "2"})
    delete_session(first, None)
    assert "Some carry-overs" in as_director.get(event.get_absolute_url()).text
    open_form(as_director, address).send(**{token(second, 3): "2"})
    assert "Some carry-overs" not in as_director.get(event.get_absolute_url()).text
    restore_session(first, None)
    assert ada(event).figure == "60.00%"  # 10 + 2 out of 20


def test_the_director_ties_a_substitute_and_takes_it_back(club, as_director):
    event, first, second = championship(club, "Ada Birch & Cy Dunn", total="mean")
    entry, stand_in, joins = token(first, 1), token(second, 3), event.url("combined-joins")
    assert "1 join is in doubt" in as_director.get(event.get_absolute_url()).text
    both_ways = open_form(as_director, joins).send(**{stand_in: entry, entry: stand_in})
    assert "Tie only the stand-in’s session" in both_ways.text

    stale = open_form(as_director, joins)
    open_form(as_director, joins).send(**{stand_in: entry})
    assert (ada(event).figure, ada(event).notes) == ("55.00%", "with a substitute")
    assert "Played by Ada Birch & Cy Dunn" in text_of(as_director.get(ada(event).url))
    assert event_table(event).row_of(club.players.get(name="Ben Cole").pk) == ada(event)
    assert stale.send(**{entry: entry}).status_code == 200
    with editing(second):
        second.pairs.filter(number=3).update(number=40)
    assert ada(event).figure == "55.00%"

    open_form(as_director, joins).send(**{stand_in: stand_in})
    assert (ada(event).place, ada(event).notes) == (None, "missed a session")
    assert "in doubt" not in as_director.get(event.get_absolute_url()).text


def test_a_carry_over_is_typed_and_cleared(club, as_director):
    event, first, _ = championship(club, qualifying=1, carries=False)
    address, box = event.url("combined-carry-overs"), token(first, 1)
    assert "from −9,999 to 9,999" in open_form(as_director, address).send(**{box: "1e9"}).text
    open_form(as_director, address).send(**{box: "2.5"})
    assert ada(event).working == "With a carry-over of +2.5: (10 + 2.5) ÷ 20 = 62.50%."
    open_form(as_director, address).send(**{box: ""})
    assert ada(event).figure == "50.00%"


def test_merging_joins_and_hiding_or_erasing_keeps_the_score(club, client):
    event, *_ = championship(club, "Ada Birch & Benedict Coal")
    assert ada(event).place is None
    ben = merge_players(*(club.players.get(name=n) for n in ("Ben Cole", "Benedict Coal")))
    address = ada(event).url
    ben.hidden = True
    for withhold in ben.save, lambda: erase_player(ben):
        withhold()
        for page in map(client.get, (event.get_absolute_url(), address)):
            assert ("Cole" in page.text, "53.33%" in page.text) == (False, True)
        assert event_table(event).row_of(ben.pk) is None


def test_teams_add_their_victory_points_and_a_hidden_name_leaves_a_teams(club, client):
    sessions = [start_round_robin(club) for _ in range(2)]
    for session in sessions:
        places = [Place(team, place) for team in range(1, 5) for place in range(1, 5)]
        name_places(
            session,
            None,
            {each: f"Al {'ABCD'[each[0] - 1]}{'aeio'[each[1] - 1]}tt" for each in places},
        )
        for number in 1, 2, 3:
            play_round(session, number)
        publish(session, None)
    team = sessions[0].entrants.first()
    captain = team.places.first().player
    captain.name, captain.hidden, team.name = "Zed Quill", True, "Zed Quill’s Four"
    captain.save()
    team.save()
    event = save_event(CombinedEvent(club=club), sessions, name="Teams Cup")
    rows = event_table(event).rows
    assert (len(rows), sum(float(row.figure) for row in rows)) == (4, pytest.approx(2 * 6 * 20))
    assert rows[0].score.endswith(" VPs")
    assert "Quill" not in client.get(event.get_absolute_url()).text


def test_sessions_that_cannot_be_added_are_refused_then_or_later(club, as_director, client):
    event, first, second = championship(club)
    form = open_form(as_director, event.url("edit-combined"))
    unlike = form.send(sessions=[first.pk, start_round_robin(club).pk])
    assert "cannot be added up" in unlike.text
    assert "none is left for the final" in form.send(qualifying=2).text
    assert "no longer there" in form.send(sessions=[999]).text
    with editing(second) as edit:
        edit.session.stored_rules = replace(second.rules, method=Method.BUTLER).as_dict()
        edit.session.save()
    assert "ranks pairs on Butler" in client.get(event.get_absolute_url()).text
    assert as_director.get(event.url("combined-joins")).url == event.get_absolute_url()


def test_older_sessions_are_offered_by_year(club, as_director, monkeypatch):
    monkeypatch.setattr("scoring.forms.combined.event.LATEST_OFFERED", 1)
    for year in 2019, 2021:
        import_text(club, table([0], 2), date=TUESDAY.replace(year=year))
    page = as_director.get("/clubs/riverside/events/new/").text
    assert ("September 2019" in page, "?year=2019" in page) == (False, True)
    assert "September 2019" in as_director.get("/clubs/riverside/events/new/?year=2019").text


def test_it_goes_with_its_club(club):
    championship(club)
    delete_club(club, club.slug, lambda: None)
    assert (CombinedEvent.objects.count(), CombinedPart.objects.count()) == (0, 0)
