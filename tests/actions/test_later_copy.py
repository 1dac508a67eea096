"""A file that grows during play, as a Bridgemate database does."""

from dataclasses import replace

import pytest

from scoring.actions.file_import import Done, import_file, new_upload
from scoring.bridge.table_result import TableResult
from scoring.formats.reading import Choices, read_session
from tests.cast import TUESDAY


@pytest.fixture
def upload(club):
    def uploaded(*scores, identity="tonight", **options):
        lines = "".join(f"1,{n},{n + 10},{score}\n" for n, score in enumerate(scores, 1))
        data = f"board,ns,ew,score\n{lines}".encode()
        reading = replace(read_session(data, "x", Choices(date=TUESDAY)), identity=identity)
        return import_file(new_upload(club, "x", data), None, reading, **options)

    return uploaded


def scores(session):
    return [row.score for row in session.rows.order_by("ns__number")]


def correct(session, pair, score):
    row = session.rows.get(ns__number=pair)
    row.result = TableResult.of_score(score)
    row.save()


def test_it_adds_new_results_and_takes_the_files_own_corrections(upload, club):
    upload(420, 450, "")
    later = upload(420, 480, -50, 170)
    assert (later.done, club.sessions.count()) == (Done.UPDATED, 1)
    assert scores(later.session) == [420, 480, -50, 170]


def test_a_correction_made_here_is_never_lost(upload):
    session = upload(420, 450, 400).session
    correct(session, 1, 430)
    correct(session, 2, 460)
    later = upload(420, 480, 400, -50)
    assert scores(session) == [430, 460, 400, -50]
    assert later.notes == ["Board 1, 2 v 12: the file has NS 480; NS 460 is kept."]


def test_a_line_removed_here_stays_removed(upload):
    session = upload(420, 450).session
    session.rows.get(ns__number=2).delete()
    upload(420, 450, -50)
    assert scores(session) == [420, -50]


def test_an_earlier_copy_takes_nothing_away(upload):
    session = upload(420, 450).session
    upload(420, "")
    assert scores(session) == [420, 450]


def test_another_night_is_another_session(upload, club):
    upload(420, 450)
    upload(420, 480, identity="next week")
    upload(420, 400, as_new_session=True)
    assert club.sessions.count() == 3
