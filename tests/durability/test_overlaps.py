"""Writes that overlap on PostgreSQL. On SQLite they cannot, as it has one lock for them all."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from scoring.actions.erasing import erase_player
from scoring.actions.merging import merge_players
from scoring.actions.pairs import name_pairs
from scoring.actions.sessions import publish
from scoring.actions.setup import set_up_club
from scoring.actions.uploads import import_upload, receive
from scoring.bridge.refusal import Refusal
from scoring.models import Club
from tests.cast import PASSWORD, start_mitchell
from tests.servers import POSTGRESQL

pytestmark = [
    pytest.mark.skipif(not POSTGRESQL, reason="needs DATABASE_URL"),
    pytest.mark.django_db(transaction=True),
]


def overlap(first, second, then=lambda: None):
    """`second` goes as far as it can while the transaction of `first` and `then` is open."""

    def on_its_own_connection():
        try:
            second()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool, transaction.atomic():
        first()
        job = pool.submit(on_its_own_connection)
        while not (job.done() or is_anyone_waiting()):
            time.sleep(0.01)
        then()
    job.result()


def is_anyone_waiting():
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE NOT granted "
            "AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        )
        return bool(cursor.fetchone())


def naming(session, name):
    seat = session.pairs.get(number=1).pk, "first_player"
    return lambda: name_pairs(session, None, {seat: name})


def names_in(club):
    return sorted(club.players.values_list("name", flat=True))


def test_a_newcomer_named_in_two_sessions_is_one_player(club):
    overlap(*(naming(start_mitchell(club), "Ann Lee") for _ in range(2)))
    assert names_in(club) == ["Ann Lee"]


def test_a_newcomer_in_a_session_and_a_members_list_is_one_player(club, mitchell):
    upload = receive(club, "members.csv", b"name,number\nAnn Lee,101\n")
    overlap(naming(mitchell, "Ann Lee"), lambda: import_upload(upload, None, publish=False))
    assert names_in(club) == ["Ann Lee"]


@pytest.mark.parametrize("is_publishing", [False, True])
def test_a_merge_does_not_deadlock_with_an_edit(club, mitchell, is_publishing):
    kept, duplicate = (club.players.create(name=name) for name in ("Bo Ek", "B. Ek"))
    edit = (lambda: publish(mitchell, None)) if is_publishing else naming(mitchell, duplicate)
    overlap(edit, lambda: merge_players(kept, duplicate))
    assert names_in(club) == ["Bo Ek"]
    assert mitchell.pairs.get(number=1).first_player == (None if is_publishing else kept)


def test_an_erasure_does_not_deadlock_with_an_import(club):
    player = club.players.create(name="Bo Ek")
    table = b"date,board,ns,ew,score\n2021-09-21,1,1,2,110\n2021-09-21,1,3,4,140\n"
    upload = receive(club, "night.csv", table)
    overlap(
        club.move_on,
        lambda: import_upload(upload, None, publish=False),
        then=lambda: erase_player(player),
    )
    assert (club.sessions.count(), club.players.get().erased) == (1, True)


def test_the_setup_link_works_once():
    with pytest.raises(Refusal, match="set up already"):
        overlap(
            lambda: set_up_club(Club(name="Riverside"), "dora", PASSWORD),
            lambda: set_up_club(Club(name="Hilltop"), "otto", PASSWORD),
        )
    assert Club.objects.get().name == "Riverside"
