"""Two people with the same form open, and one person who sends a form twice."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client

from scoring.actions.score_queries import ask
from scoring.forms.token import FIELD
from scoring.models import Receipt, User
from scoring.views.form_guard import SENT_ALREADY
from tests.cast import PASSWORD
from tests.conftest import logged_in
from tests.desk import traveller, type_scores
from tests.page_forms import forms_in, open_form
from tests.pages import text_of

NEW_SESSION, STAFF = "/clubs/riverside/sessions/new/", "/clubs/riverside/settings/staff/"


@pytest.fixture
def both_open(as_director, as_scorer):
    return lambda address: (open_form(as_director, address), open_form(as_scorer, address))


@pytest.fixture
def members(club):
    for name in ("Ada Birch", "Finn Reed", "Dev Alder"):
        club.players.create(name=name)


def names_in(session):
    return [str(pair.first_player or "") for pair in session.pairs.order_by("number")[:2]]


def test_two_people_name_different_pairs(mitchell, members, both_open):
    one, two = (f"first_player_{pair.pk}" for pair in mitchell.pairs.order_by("number")[:2])
    first, second = both_open(mitchell.url("names"))
    first.send(**{one: "Ada Birch"})
    assert second.send(**{two: "Finn Reed"}).status_code == 302
    assert names_in(mitchell) == ["Ada Birch", "Finn Reed"]


def test_a_name_is_replaced_only_by_someone_who_has_seen_it(mitchell, members, both_open):
    one, two = (f"first_player_{pair.pk}" for pair in mitchell.pairs.order_by("number")[:2])
    first, second = both_open(mitchell.url("names"))
    first.send(**{one: "Ada Birch"})
    refused = second.send(**{one: "Finn Reed", two: "Dev Alder"})
    assert "Someone else has just made this “Ada Birch”" in text_of(refused)
    assert names_in(mitchell) == ["Ada Birch", ""]
    forms_in(refused)[0].send()
    assert names_in(mitchell) == ["Finn Reed", "Dev Alder"]


def test_the_name_that_was_replaced_can_be_put_back_at_the_second_sending(
    mitchell, members, as_scorer, both_open
):
    box = f"first_player_{mitchell.pairs.order_by('number').first().pk}"
    open_form(as_scorer, mitchell.url("names")).send(**{box: "Dev Alder"})
    first, second = both_open(mitchell.url("names"))
    first.send(**{box: "Ada Birch"})
    refused = second.send(**{box: "Finn Reed"})
    forms_in(refused)[0].send(**{box: "Dev Alder"})
    assert names_in(mitchell)[0] == "Dev Alder"


def test_a_stale_form_comes_back_with_both_peoples_changes(mitchell, both_open):
    first, second = both_open(mitchell.url("session-details"))
    first.send(date="2021-09-28", preset="hand")
    refused = second.send(title="The Cup")
    assert "Nothing was saved" in text_of(refused)
    forms_in(refused)[0].send()
    mitchell.refresh_from_db()
    assert str(mitchell) == "The Cup, 28 September 2021"
    assert mitchell.rules.preset == "hand"


def test_a_second_answer_does_not_replace_the_first_unseen(seven_tables, both_open):
    row = seven_tables.rows.first()
    query = ask(seven_tables, row.pk, row.ns_id, text="Ten tricks", asker="", address="")
    first, second = both_open(seven_tables.url("answer-query", query.pk))
    first.send(outcome="decline", answer="It stands.")
    refused = second.send(outcome="put-right", answer="Mended.")
    query.refresh_from_db()
    assert query.answer == "It stands."
    assert "Someone else has just made this “It stands.”" in text_of(refused)


def test_two_people_do_not_both_start_tonight_unawares(club, both_open):
    first, second = both_open(NEW_SESSION)
    first.send("Start", title="Cup")
    refused = second.send("Start", title="Cup")
    assert club.sessions.count() == 1
    assert "was started while you had this page open" in text_of(refused)
    forms_in(refused)[0].send("Start")
    assert club.sessions.count() == 2


@pytest.mark.parametrize(("title", "is_warned"), [("Cup", True), ("Plate", False)])
def test_going_back_and_starting_again_tells_of_the_first_session(as_scorer, title, is_warned):
    open_form(as_scorer, NEW_SESSION).send("Start", title="Cup")
    started = open_form(as_scorer, NEW_SESSION).send("Start", title=title)
    page = text_of(as_scorer.get(started.url, follow=True))
    assert ("the same title and date" in page) == is_warned


def test_a_board_that_has_gained_a_result_is_not_removed_unseen(mitchell, as_scorer):
    form = open_form(as_scorer, mitchell.url("remove-board", 1))
    type_scores(mitchell, 1, [420])
    assert "with 1 result" in text_of(form.send())
    assert mitchell.boards.filter(number=1).exists()


def test_a_score_entered_after_the_preview_is_not_cancelled_unseen(mitchell, as_scorer):
    shown = open_form(as_scorer, mitchell.url("cancel-rounds", "A")).send(void_results="on")
    type_scores(mitchell, 13, [620])  # table 1's last round
    again = forms_in(shown)[0].send("Save")
    assert "the session changed while you were reading" in text_of(again)
    assert mitchell.rows.get(score=620).ns_points is not None
    assert forms_in(again)[0].send("Save").status_code == 302
    assert not mitchell.rows.exclude(ns_points=None).exists()


def test_scores_typed_on_other_lines_do_not_hold_a_repair_up(mitchell, as_scorer):
    type_scores(mitchell, 1, [420, 450])
    shown = open_form(as_scorer, mitchell.url("swap", mitchell.rows.get(score=420).pk)).send()
    type_scores(mitchell, 1, [None, None, -50])
    assert forms_in(shown)[0].send("Save").status_code == 302
    assert ("8", "1", 420) in traveller(mitchell, 1)


def test_two_people_who_swap_one_table_do_not_swap_it_back(mitchell, both_open):
    type_scores(mitchell, 1, [420, 450])
    forms = both_open(mitchell.url("swap", mitchell.rows.get(score=420).pk))
    for shown in [form.send() for form in forms]:
        forms_in(shown)[0].send("Save")
    assert ("8", "1", 420) in traveller(mitchell, 1)


def test_a_double_click_says_once_what_was_done_and_a_later_repeat_says_so(as_director):
    form, login = open_form(as_director, STAFF), {"username": "nell", "password": PASSWORD}
    form.send(**login)
    form.send(**login)
    assert text_of(as_director.get(STAFF)).count("nell can now log in") == 1
    cache.clear()
    form.send(**login)
    page = text_of(as_director.get(STAFF))
    assert SENT_ALREADY in page
    assert "can now log in" not in page


@pytest.mark.django_db(transaction=True)
def test_both_halves_of_a_double_click_at_once(director, as_director):
    values = open_form(as_director, STAFF).values | {"username": "nell", "password": PASSWORD}

    def send(client):
        try:
            return client.post(STAFF, values).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(send, [logged_in(director) for _ in range(4)])) == [302] * 4
    assert User.objects.filter(username="nell").count() == 1


@pytest.mark.parametrize("on_staff_page", [True, False])
def test_a_double_click_on_ones_own_password_keeps_the_login(director, as_director, on_staff_page):
    new = "four spades doubled"
    address = "/account/password/"
    answers = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    if on_staff_page:
        address, answers = f"{STAFF}{director.memberships.get().pk}/", {"password": new}
    form, login = open_form(as_director, address), as_director.cookies["sessionid"].value
    assert form.send(**answers).status_code == 302
    as_director.cookies["sessionid"] = login  # the browser drops the first answer
    form.send(**answers)
    assert as_director.get(STAFF).status_code == 200


def test_a_form_sent_without_a_login_acts_after_logging_in(mitchell, scorer, as_scorer):
    form = open_form(as_scorer, mitchell.url("boards"))
    as_scorer.logout()
    assert form.send(numbers="15").url.startswith("/login/")
    as_scorer.force_login(scorer)
    form.send(numbers="15")
    assert mitchell.boards.count() == 15


def test_a_script_with_no_token_acts_each_time(mitchell, as_scorer):
    for number in ("15", "16"):
        as_scorer.post(mitchell.url("boards"), {"numbers": number})
    assert mitchell.boards.count() == 16


def test_the_public_cannot_leave_receipts_where_there_is_no_form(seven_tables):
    assert Client().post(seven_tables.url("travellers"), {FIELD: "made up"}).status_code == 302
    assert not Receipt.objects.exists()
