import datetime
from pathlib import Path

import pytest

from clubscore.cli import main
from scoring.bridge.rules import PRESETS
from scoring.models import Club, ClubSession
from scoring.queries.results import results_of
from tests.cast import WORKED

pytestmark = pytest.mark.django_db

HOWELL, SEVEN = WORKED / "tuesday-howell.csv", WORKED / "seven-tables-one-board.csv"
DATED = ["--date", "2021-09-21"]


def run_import(*arguments):
    return main(["import", *map(str, arguments)])


def test_it_creates_the_club_and_prints_only_the_paths(capsys):
    flags = ["--club", "st-marys", "--rules", "hand", "--title", "Cup", "--publish"]
    assert run_import(HOWELL, SEVEN, *DATED, *flags) == 0

    howell, seven = ClubSession.objects.order_by("pk")
    out, err = capsys.readouterr()
    assert out == f"/clubs/st-marys/sessions/{howell.pk}/\n/clubs/st-marys/sessions/{seven.pk}/\n"
    assert "Created the club “St Marys”" in err
    assert (str(howell), howell.is_published) == ("Cup, 21 September 2021", True)
    assert results_of(howell).standings[0].percent == 72.5


def test_a_file_gives_its_own_date_and_title_and_is_a_draft(club, tmp_path, capsys):
    file = tmp_path / "night.csv"
    file.write_text("board,ns,ew,score,date,title\n1,1,2,420,2024-03-05,Cup\n1,3,4,425,,\n")
    assert run_import(file) == 0

    session = club.sessions.get()
    assert (session.date, session.title) == (datetime.date(2024, 3, 5), "Cup")
    assert not session.is_published
    assert "no contract gives NS 425" in capsys.readouterr().err


@pytest.mark.parametrize(("flags", "top"), [([], 6), (["--rules", "standard"], 12)])
def test_the_clubs_rules_stand_unless_a_flag_says_otherwise(club, flags, top):
    club.stored_rules = PRESETS["acbl"].as_dict()
    club.save()
    run_import(SEVEN, *DATED, *flags)
    assert club.sessions.get().rows.get(score=460).ns_points == top


def test_without_a_club_flag_the_demo_is_passed_over():
    Club.objects.create(name="Demo", slug="demo", is_demo=True)
    run_import(SEVEN, *DATED)
    run_import(HOWELL, *DATED)
    assert [session.club.slug for session in ClubSession.objects.all()] == ["bridge-club"] * 2


def test_with_several_clubs_it_says_what_to_pass(club, outsider, capsys):
    assert run_import(SEVEN, *DATED) == 1
    assert "--club with one of: hilltop, riverside" in capsys.readouterr().err


@pytest.mark.parametrize("slug", ["St Marys", "a/b", "", "é", "x" * 61])
def test_a_slug_must_fit_in_an_address(slug, capsys):
    assert run_import(SEVEN, *DATED, "--club", slug) == 1
    assert "cannot go in a club's address" in capsys.readouterr().err


def test_every_bad_file_is_named_and_nothing_is_stored(tmp_path, capsys):
    good, bad = tmp_path / "good.csv", tmp_path / "bad.csv"
    good.write_text("board,ns,ew,score,date\n1,1,2,420,2024-03-05\n")
    bad.write_text("board,ns,ew,score\none,1,2,420\n")
    assert run_import(good, bad, SEVEN, tmp_path / "absent.csv", "--club", "new") == 1

    out, err = capsys.readouterr()
    assert all(
        words in err for words in ("bad.csv", "absent.csv", f"{SEVEN}: The file has no date")
    )
    assert (out, Club.objects.count()) == ("", 0)


def test_a_refusal_while_storing_takes_back_the_earlier_files(tmp_path, capsys):
    file = tmp_path / "deals.pbn"
    file.write_bytes((Path(__file__).parents[1] / "formats/samples/deals.pbn").read_bytes())
    assert run_import(SEVEN, HOWELL, file, *DATED, "--club", "new") == 1  # whose deals?

    out, err = capsys.readouterr()
    assert "deals.pbn" in err
    assert (out, Club.objects.count(), ClubSession.objects.count()) == ("", 0, 0)


def test_the_same_file_twice_prints_the_same_path(club, capsys):
    assert run_import(SEVEN, SEVEN, *DATED) == 0
    said = capsys.readouterr()
    assert said.out.split() == [club.sessions.get().get_absolute_url()] * 2
    assert "here already" in said.err


def test_a_members_list_makes_players_and_prints_no_path(club, tmp_path, capsys):
    (file := tmp_path / "members.csv").write_text(
        "Name,EBU no\nAda Birch,900001\nTotal: 1 members,\n"
    )
    assert run_import(file) == 0
    assert (club.players.get().national_number, capsys.readouterr().out) == ("900001", "")
