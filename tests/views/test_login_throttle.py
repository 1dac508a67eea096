import datetime

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client
from django.urls import reverse

from clubscore.cli import main
from tests.cast import PASSWORD


def log_in(name, password=PASSWORD, address="192.0.2.1", **headers):
    fields = {"username": name, "password": password}
    return Client().post("/login/", fields, REMOTE_ADDR=address, **headers)


def fail(times, address="192.0.2.1"):
    for number in range(times):
        name = ("sam", "SAM", " Sam ", "ｓａｍ")[number % 4]
        disguise = {"HTTP_USER_AGENT": f"{number}", "HTTP_X_FORWARDED_FOR": f"192.0.2.{number}"}
        response = log_in(name, "wrong guess", address, **disguise)
    return response


def test_nine_failures_are_forgiven_by_a_login(scorer):
    for _ in range(2):
        assert fail(9).status_code == 200
        assert log_in("sam").status_code == 302


def test_ten_failures_lock_one_name_from_one_address(scorer, director):
    assert fail(10).status_code == 429
    refused = log_in("Sam")
    assert (refused.status_code, "sessionid" in refused.cookies) == (429, False)
    assert "Wait 10 minutes" in refused.text
    assert log_in("dora").status_code == 302
    assert log_in("sam", address="192.0.2.2").status_code == 302
    assert log_in("sam").status_code == 429
    assert "wrong guess" not in str(list(AccessAttempt.objects.values()))


def test_the_lock_lasts_ten_minutes_however_often_it_is_tried(scorer):
    fail(10)
    for minutes, status in (9, 429), (1, 302):
        earlier = F("attempt_time") - datetime.timedelta(minutes=minutes)
        AccessAttempt.objects.update(attempt_time=earlier)
        assert log_in("sam").status_code == status


def test_an_address_that_is_none_is_counted_too(scorer):
    assert fail(10, "unknown").status_code == 429


@pytest.mark.parametrize("by_director", [True, False])
def test_a_new_password_lifts_the_lock(scorer, as_director, monkeypatch, by_director):
    fail(10)
    if by_director:
        page = reverse("edit-staff", args=["riverside", scorer.memberships.get().pk])
        as_director.post(page, {"role": "scorer", "password": "a new secret"})
    else:
        monkeypatch.setenv("CLUBSCORE_PASSWORD", "a new secret")
        assert main(["adduser", "SAM", "--club", "riverside", "--role", "scorer"]) == 0
    assert log_in("sam", "a new secret").status_code == 302
