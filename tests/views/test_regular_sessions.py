"""A club's weekly games: kept, changed and retired, with no result touched."""

import pytest

from scoring.actions.regular_sessions import MOST_RUNNING, save_regular
from scoring.actions.sessions import set_regular
from scoring.actions.undo import undo
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import PRESETS
from scoring.models import Club, RegularSession
from scoring.models.staging import clear_abandoned_imports, condemn
from scoring.queries.results import results_of
from tests.page_forms import forms_in, open_form
from tests.pages import text_of

LIST = "/clubs/riverside/settings/regular-sessions/"
NEW = f"{LIST}new/"


@pytest.fixture
def regular(club):
    return club.regular_sessions.create(name="Tuesday Pairs", weekday=2)


def test_one_is_added_and_listed(as_scorer):
    answers = {"name": "Improvers", "weekday": 4, "boards": 18, "winners": "1", "method": "butler"}
    open_form(as_scorer, NEW).send(**answers)
    assert "Thu Improvers Butler IMPs, about 18 boards, one winner" in text_of(as_scorer.get(LIST))


def test_it_follows_the_clubs_rules_until_it_has_its_own(as_scorer, club, regular):
    club.stored_rules = PRESETS["acbl"].as_dict()
    club.save()
    assert RegularSession.objects.get().rules.preset == "acbl"
    open_form(as_scorer, f"{LIST}{regular.pk}/").send(whose_rules="own", preset="hand")
    assert RegularSession.objects.get().rules.preset == "hand"
    open_form(as_scorer, f"{LIST}{regular.pk}/").send(whose_rules="club")
    assert RegularSession.objects.get().rules.preset == "acbl"


def test_editing_one_changes_no_past_result(as_scorer, howell, regular):
    set_regular(howell, None, regular)
    before = results_of(howell)
    changes = {"name": "Cup", "method": "butler", "whose_rules": "own", "preset": "acbl"}
    assert open_form(as_scorer, f"{LIST}{regular.pk}/").send(**changes).status_code == 302
    assert results_of(howell).facts == before.facts
    assert results_of(howell).standings[0].percent == 72.5


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"name": "tuesday pairs"}, "already has a regular session called “Tuesday Pairs”"),
        ({"name": "x" * 121}, "at most 120 characters"),
        ({"name": "Cup", "boards": 0}, "Give a whole number from 1"),
        ({"name": "Cup", "whose_rules": "own", "datum_drops": 99}, "from 0 to 20"),
    ],
)
def test_bad_answers_are_explained(as_scorer, regular, typed, words):
    assert words in text_of(open_form(as_scorer, NEW).send(**typed))
    assert RegularSession.objects.count() == 1


def test_there_is_a_limit(club):
    many = (RegularSession(club=club, name=str(n), weekday=1) for n in range(MOST_RUNNING))
    RegularSession.objects.bulk_create(many)
    with pytest.raises(Refusal, match="50 regular sessions at most"):
        save_regular(RegularSession(club=club), name="One more", weekday=1)


def test_retiring_keeps_its_sessions_and_can_be_reversed(as_scorer, seven_tables, regular):
    set_regular(seven_tables, None, regular)
    open_form(as_scorer, f"{LIST}{regular.pk}/retire/").send()
    assert as_scorer.get("/clubs/riverside/sessions/start/").context["regulars"] == []
    assert RegularSession.objects.get().retired
    assert regular.sessions.get() == seven_tables
    open_form(as_scorer, f"{LIST}{regular.pk}/retire/").send()
    assert not RegularSession.objects.get().retired


def test_a_stale_page_does_not_bring_back_what_it_meant_to_retire(as_scorer, regular):
    stale = open_form(as_scorer, f"{LIST}{regular.pk}/retire/")
    save_regular(regular, retired=True)
    stale.send()
    assert RegularSession.objects.get().retired


def test_one_is_made_from_a_past_session(as_scorer, howell):
    assert "Run this every Tuesday" in text_of(as_scorer.get(howell.url("desk")))
    open_form(as_scorer, f"{NEW}?from={howell.pk}").send()
    made = RegularSession.objects.get()
    assert (made.name, made.weekday, made.boards, made.winners) == ("Tuesday Pairs", 2, 22, 1)
    assert made.rules.preset == "hand"
    assert made.sessions.get() == howell


def test_a_sessions_details_change_the_link_and_undo_restores_it(as_scorer, seven_tables, regular):
    open_form(as_scorer, seven_tables.url("session-details")).send(regular=regular.pk)
    history = text_of(as_scorer.get(seven_tables.url("history")))
    assert "regular session none → “Tuesday Pairs”" in history
    assert not seven_tables.changes.first().is_correction
    undo(seven_tables, None, seven_tables.changes.first().revision)
    assert not regular.sessions.exists()


def test_details_keep_a_link_that_is_retired_or_not_sent(as_scorer, seven_tables, regular):
    set_regular(seven_tables, None, save_regular(regular, retired=True))
    address = seven_tables.url("session-details")
    open_form(as_scorer, address).send(title="Cup")
    script = {"title": "Plate", "date": "2021-09-21", "winners": 1, "preset": "standard"}
    as_scorer.post(address, script)
    assert regular.sessions.get().title == "Plate"


def test_another_clubs_is_out_of_reach(as_scorer, seven_tables, regular, outsider):
    theirs = Club.objects.get(slug="hilltop").regular_sessions.create(name="Theirs", weekday=1)
    assert as_scorer.get(f"{LIST}{theirs.pk}/").status_code == 404
    assert as_scorer.get(f"/clubs/riverside/sessions/start/?regular={theirs.pk}").status_code == 404
    (form,) = forms_in(as_scorer.get(seven_tables.url("session-details")))
    assert "Select a valid choice" in text_of(form.send(regular=theirs.pk))


def test_they_go_with_their_club(club, seven_tables, regular):
    set_regular(seven_tables, None, regular)
    condemn(club)
    clear_abandoned_imports()
    assert not RegularSession.objects.exists()
