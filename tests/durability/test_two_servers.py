"""Two servers that share a PostgreSQL database and a secret key, and nothing else."""

import re

import pytest

from tests.durability.night import at_once, start_night, texts
from tests.servers import POSTGRESQL, Installation, Server, Visitor

pytestmark = pytest.mark.skipif(not POSTGRESQL, reason="needs DATABASE_URL")

KEY = "Two-servers-0123456789-share-this-key-and-no-folder"


def test_two_servers_start_together_and_edit_one_session(tmp_path):
    with Installation(tmp_path / "data", CLUBSCORE_SECRET_KEY=KEY) as installation:
        # The database is empty, so both find that it needs its tables.
        starting = [
            installation.start("serve", "--port", 0, CLUBSCORE_DATA_DIR=tmp_path / name)
            for name in ("one", "two")
        ]
        servers = list(map(Server, starting))
        session = start_night(installation)
        here = Visitor(servers[0]).log_in("dora")
        there = here.at(servers[1])

        different_lines_merge(here, there, session)
        one_line_conflicts(here, there, session)
        a_kept_page_follows_the_other_server(here, there, session)

        assert there.post("/logout/").status == 302
        assert here.get(f"{session}desk/").headers["Location"].startswith("/login/")
        assert installation.run("rescore", "--check") == "1 session checked, 0 out of date.\n"
        assert [server.stop() for server in servers] == ["", ""]


def different_lines_merge(here, there, session):
    lines = here.lines(session)[:14]
    work = zip(lines, [(here, "110"), (there, "140")] * 7, strict=True)
    saves = [(visitor, line, text) for line, (visitor, text) in work]
    answers = at_once(lambda save: save[0].save(session, *save[1:]), saves)
    assert [answer.status for answer in answers] == [200] * 14
    for visitor in (here, there):
        assert list(texts(visitor, session).values()) == ["110", "140"] * 7 + [""] * 84


def one_line_conflicts(here, there, session):
    line = here.lines(session)[-1]
    saves = [(here, "90"), (there, "120")]
    answers = at_once(lambda save: save[0].save(session, line, save[1]), saves)
    won, lost = sorted(answers, key=lambda answer: answer.status)
    assert (won.status, lost.status) == (200, 409)
    winner = saves[answers.index(won)][1]
    assert lost.json()["message"].endswith(f", {winner}.")
    assert texts(there, session)[line["id"]] == winner


def a_kept_page_follows_the_other_server(here, there, session):
    member, traveller = Visitor(there.server), f"{session}boards/1/"
    assert here.post(f"{session}desk/publish/").status == 302
    before = member.get(traveller)
    unchanged = {"If-None-Match": before.headers["ETag"]}
    assert not re.search(r">\s*170\s*<", before.text)
    assert member.at(here.server).get(traveller, unchanged).status == 304

    assert here.save(session, here.lines(session)[0], "170").status == 200
    assert re.search(r">\s*170\s*<", member.get(traveller, unchanged).text)

    assert here.post(f"{session}desk/unpublish/").status == 302
    assert member.get(traveller).status in (302, 404)


def test_a_guessable_key_is_refused(installation):
    process = installation.start("serve", "--port", 0, CLUBSCORE_SECRET_KEY="secret")
    _, said = process.communicate()
    assert (process.returncode, "Traceback" in said) == (1, False)
    assert "CLUBSCORE_SECRET_KEY needs at least 50 characters" in said
