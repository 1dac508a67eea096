import os
from contextlib import contextmanager

import pytest
from django.db import connection

from tests.pages import text_of


@contextmanager
def read_only(monkeypatch):
    """Permissions would not stop root, so the database itself is told to refuse."""
    on_sqlite = connection.vendor == "sqlite"
    setting = "PRAGMA query_only = " if on_sqlite else "SET default_transaction_read_only = "
    monkeypatch.setattr(os, "access", lambda *_: False)
    connection.cursor().execute(setting + "on")
    yield
    connection.cursor().execute(setting + "off")


@pytest.mark.django_db(transaction=True)
def test_a_form_names_the_cause_and_keeps_what_was_typed(club, as_director, monkeypatch):
    address = f"{club.get_absolute_url()}settings/players/new/"
    with read_only(monkeypatch):
        answer = as_director.post(address, {"name": "Ada Birch"})
        health = as_director.get("/health/")
    assert answer.status_code == 507
    assert "The data is read-only" in text_of(answer)
    assert 'value="Ada Birch"' in answer.text
    assert health.status_code == 503
    assert health.text == "The database is read-only.\n"
