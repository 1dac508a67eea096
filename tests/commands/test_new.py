import datetime
import json

import pytest

from clubscore.cli import main
from scoring.bridge.rules import Method
from scoring.models import Club, ClubSession, Phase

pytestmark = pytest.mark.django_db
MITCHELL = ["new", "--club", "riverside", "--movement", "mitchell", "--tables", "5"]


def test_it_makes_the_club_and_a_draft_and_prints_the_path(capsys):
    assert main([*MITCHELL, "--date", "2021-09-21", "--rounds", "4"]) == 0
    session = ClubSession.objects.get()
    assert capsys.readouterr().out == f"/clubs/riverside/sessions/{session.pk}/\n"
    assert (session.title, session.date) == ("Tuesday Pairs", datetime.date(2021, 9, 21))
    assert (session.phase, session.rules.winners) == (Phase.DRAFT, 2)
    assert session.rows.count() == 5 * 4 * 2


@pytest.mark.parametrize(("flags", "phase"), [([], Phase.DRAFT), (["--live"], Phase.LIVE)])
def test_the_json_has_the_card_of_each_table(club, capsys, flags, phase):
    assert main([*MITCHELL, "--json", *flags]) == 0
    session, codes = club.sessions.get(), dict(club.table_cards.values_list("number", "code"))
    assert json.loads(capsys.readouterr().out) == {
        "path": session.get_absolute_url(),
        "tables": [{"section": "A", "table": n, "path": f"/t/{codes[n]}/"} for n in range(1, 6)],
    }
    assert session.phase is phase


def test_the_rules_and_the_numbering_are_taken(club):
    flags = ["--method", "butler", "--winners", "1", "--numbering", "shared", "--title", " A  Cup"]
    assert main([*MITCHELL, *flags]) == 0
    session = club.sessions.get()
    assert (session.title, session.rules.method, session.rules.winners) == (
        "A Cup",
        Method.BUTLER,
        1,
    )
    assert sorted(session.pairs.values_list("number", flat=True)) == list(range(1, 11))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--tables", "99"], "tables"),
        (["--title", "x" * 121], "120 characters"),
        (["--movement", "howell", "--winners", "2"], "two winners"),
        (["--movement", "howell", "--numbering", "apart"], "--numbering"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_club(capsys, flags, cause):
    assert main([*MITCHELL, *flags]) == 1
    assert cause in capsys.readouterr().err
    assert not Club.objects.exists()


def test_a_second_of_the_same_title_and_date_is_warned_of(mitchell, capsys):
    assert main([*MITCHELL, "--date", "2021-09-21"]) == 0
    assert f"{mitchell.get_absolute_url()} has the same title" in capsys.readouterr().err


def test_a_second_live_session_is_given_other_cards(live, club, capsys):
    assert main([*MITCHELL, "--live", "--json", "--date", str(live.date), "--title", "Cup"]) == 0
    printed, cards = capsys.readouterr(), club.table_cards.filter(letter="B")
    paths = [table["path"] for table in json.loads(printed.out)["tables"]]
    assert paths == [cards.get(number=number).get_absolute_url() for number in range(1, 6)]
    assert f"{live} is live too" in printed.err


@pytest.mark.parametrize(("kind", "tables"), [("rover", 7), ("appendix", 8)])
def test_a_movement_with_an_extra_pair(club, capsys, kind, tables):
    flags = ["--movement", kind, "--tables", "7", "--numbering", "shared", "--live", "--json"]
    assert main(["new", *flags]) == 0
    assert len(json.loads(capsys.readouterr().out)["tables"]) == tables
    assert club.sessions.get().pairs.count() == 15
    assert club.sessions.get().rows.count() == 7 * 7 * 2
