"""Doubtful matches from file to stored night, in the preview and by the command."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clubscore.cli import main
from scoring.actions.erasing import erase_player
from scoring.models import Pair
from tests.formats.test_bws import entry, night
from tests.page_forms import open_form
from tests.pages import text_of

ADDRESS = "/clubs/riverside/import/"


@pytest.fixture
def johns(club):
    return [club.players.create(name="John Smith", national_number=n) for n in ("900001", "900002")]


def week(day):
    lines = f"2025-03-{day},1,1,3,420,John Smith & Ada Birch\n,1,2,4,450,\n"
    return f"date,board,ns,ew,score,ns names\n{lines}".encode()


def preview(browser, *files):
    uploads = [SimpleUploadedFile(f"file {place}", data) for place, data in enumerate(files)]
    browser.post(ADDRESS, {"files": uploads})
    return open_form(browser, ADDRESS, "Import")


def questions_in(form):
    return [name for name in form.values if name.startswith("who_")]


def bridgemates(*entries, names):
    seats = [
        {"Section": 1, "Table": n, "Direction": "N", "Name": name} for n, name in names.items()
    ]
    return night(*entries, PlayerNumbers=seats)


def test_a_batch_asks_once_and_next_week_asks_nothing(club, johns, as_scorer):
    form = preview(as_scorer, week(10), week(17))
    (question,) = questions_in(form)
    form.send("Import", **{question: johns[1].pk})
    form = preview(as_scorer, week(24))
    assert questions_in(form) == []
    form.send("Import")
    assert Pair.objects.filter(first_player=johns[1]).count() == 3
    assert club.players.count() == 3


def test_an_unanswered_question_is_reported(johns, as_scorer):
    done = preview(as_scorer, week(10)).send("Import")
    assert "is taken as a new player" in text_of(as_scorer.get(done.url))


def test_the_command_warns_and_adds_one_player_in_all(club, johns, tmp_path, capsys):
    for day in (10, 17, 24):
        (file := tmp_path / f"{day}.csv").write_bytes(week(day))
        assert main(["import", str(file), "--club", club.slug]) == 0
        assert "is the name of more than one player" in capsys.readouterr().err
    assert club.players.filter(name="John Smith").count() == 3


@pytest.mark.parametrize("erased", ["Zoe Quill", "Kit Oak"])
def test_a_later_copy_corrects_a_line_after_anybody_is_erased(club, as_scorer, erased):
    club.players.create(name="Kit Oak")
    first, names = [entry(1), entry(2)], {1: "Zoe Quill"}
    preview(as_scorer, bridgemates(*first, names=names)).send("Import")
    erase_player(club.players.get(name=erased))
    preview(as_scorer, bridgemates(*first, entry(1, result="+1"), names=names)).send("Import")
    assert club.sessions.get().rows.get(board__number=1, ns__number=1).score == 450
    assert not club.players.filter(name=erased).exists()


def test_a_later_copy_does_not_seat_one_player_twice(club, as_scorer):
    for names in ({1: "John Smith"}, {1: "John Smith", 2: "John Smith"}):
        preview(as_scorer, bridgemates(entry(1), entry(2), names=names)).send("Import")
    assert club.players.count() == 2


def test_names_in_doubt_are_counted_beyond_those_asked(club, johns, as_scorer, monkeypatch):
    monkeypatch.setattr("scoring.forms.who_is_who.MOST_QUESTIONS", 2)
    club.players.create(name="Ada Birch")
    club.players.create(name="Finn Reed")
    names = week(10).replace(b"Ada Birch", b"A Birch").replace(b"450,", b"450,F Reed & Ivy Stone")
    preview(as_scorer, names)
    page = text_of(as_scorer.get(ADDRESS))
    assert "3 names are in doubt" in page
    assert page.index("Only the first 2 are asked") < page.index("Who is it?")
