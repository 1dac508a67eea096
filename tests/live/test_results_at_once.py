"""Requests that race, each on its own connection, on whichever database the tests have."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier

import pytest
from django.db import connection

from scoring.actions.live.held import accept_entry, dismiss_entry
from scoring.actions.live.play import go_live
from scoring.actions.sessions import publish
from scoring.actions.travellers import MovedOn
from scoring.bridge.refusal import Refusal
from scoring.models import Entry
from scoring.queries.live.entries import waiting_entries
from tests.cast import start_mitchell
from tests.live.tables import Table, type_on

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def live(club):
    session = start_mitchell(club, 3, 3, 2)
    go_live(session, None)
    return session


def at_once(*jobs):
    start = Barrier(len(jobs))

    def run(job):
        try:
            start.wait()
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def sending(table, entry):
    return lambda: table.send(entry).status_code


def test_one_entry_sent_four_times_at_once_arrives_once(live):
    table = Table(live, 1)
    assert at_once(*[sending(table, table.entry())] * 4) == [200] * 4
    assert (Entry.objects.count(), live.changes.filter(action="line.save").count()) == (1, 1)


@pytest.mark.parametrize("correcting", [False, True])
def test_of_different_results_at_once_one_is_saved(live, correcting):
    table = Table(live, 1)
    replaces = table.enter()["id"] if correcting else None
    entries = [table.entry(tricks=tricks, replaces=replaces) for tricks in (11, 12, 13)]
    statuses = at_once(*(sending(table, each) for each in entries))
    assert sorted(statuses) == [200, 409, 409]
    assert table.line().tricks == entries[statuses.index(200)]["tricks"]


def test_tables_that_send_one_board_at_once_are_scored_against_each_other(live):
    jobs = []
    for row in live.rows.filter(board__number=1):
        table = Table(live, row.table)
        jobs.append(sending(table, table.entry(row.round, tricks=9 + row.table)))
    assert at_once(*jobs) == [200] * 3
    points = live.rows.filter(board__number=1).values_list("table", "ns_points")
    assert set(points) == {(1, 0), (2, 2), (3, 4)}


def test_a_table_and_the_scorer_at_once_do_not_overwrite_each_other(live):
    table = Table(live, 1)
    row = table.line()

    def typing():
        with suppress(MovedOn):
            return type_on(row, "-50").score

    status, typed = at_once(sending(table, table.entry()), typing)
    assert (status, typed, table.line().score) in [(200, None, 420), (409, -50, -50)]


def test_a_result_sent_while_publishing_is_saved_before_or_held(live):
    table = Table(live, 1)
    status, _ = at_once(sending(table, table.entry()), partial(publish, live, None))
    outcome = status, table.line().score, len(waiting_entries(live))
    assert outcome in [(200, 420, 0), (202, None, 1)]
    assert not live.changes.filter(is_correction=True).exists()


def test_of_two_directors_at_once_one_decides(live):
    table = Table(live, 1)
    table.enter()
    table.send(table.entry(tricks=11))
    entry_id, row = waiting_entries(live)[0].entry.pk, table.line()

    def decides(action, *arguments):
        with suppress(Refusal):
            action(live, *arguments)
            return True

    accepted, dismissed = at_once(
        partial(decides, accept_entry, None, entry_id, row.pk, row.version),
        partial(decides, dismiss_entry, entry_id),
    )
    assert (accepted, dismissed, table.line().score) in [(True, None, 450), (None, True, 420)]
