"""Several files at once: the preview, the import and the report."""

import datetime
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.actions.uploads import receive
from scoring.models import Upload
from tests.imports.conftest import ADDRESS
from tests.imports.nights import night
from tests.page_forms import open_form
from tests.pages import text_of

TWO_GAMES = (Path(__file__).parents[1] / "faults" / "05-two-games.bws").read_bytes()
DEAL = '[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]'
DEALS = f'[Date "2025.03.10"]\n[Board "1"]\n{DEAL}\n'
ONE_BOARD = (
    "date,board,ns,ew,contract,by,tricks,lead,ns names\n"
    "2025-03-10,1,1,3,4S,N,10,DA,Ada Birch & Finn Reed\n,1,2,4,4S,N,11,HK,\n"
)
WITH_ITS_DEAL = (
    f'{DEALS}[ScoreTable "PairId_NS\\2R;PairId_EW\\2R;Contract\\3L;Declarer\\1R;Result\\2R"]\n'
    " 1  3 4S  N 10\n 2  4 4S  N 11\n"
)


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize("order", [1, -1])
def test_two_programs_files_of_a_night_are_one_session(send, press_import, club, order, together):
    first, second = [ONE_BOARD, WITH_ITS_DEAL][::order]
    send(first=first)
    if not together:
        press_import()
    assert "The same night as" in send(second=second)
    press_import(publish="on")

    session = club.sessions.get()
    assert session.is_published
    assert session.hand_records.count() == 1
    assert sorted(session.rows.values_list("lead", flat=True)) == ["DA", "HK"]
    assert session.pairs.get(number=1).first_player.name == "Ada Birch"


def test_a_hand_record_finds_its_night_in_the_batch(send, press_import, club):
    assert "A hand record of 1 deal, for Monday Pairs" in send(deals=DEALS, results=night())
    press_import()
    assert club.sessions.get().hand_records.count() == 1


def test_the_report_says_what_became_of_each_file(send, press_import):
    send(old=night("2025-03-03"))
    press_import()
    send(again=night("2025-03-03"), new=night(), bad="board,ns,ew,score\n1,1,2,lots\n")
    report = press_import()
    assert "1 file imported." in report
    assert "again Not imported This file is here already, as Monday Pairs, 3 March 2025." in report
    assert "new Made a new session: Monday Pairs, 10 March 2025. Open the draft" in report
    assert "bad Not imported Line 2" in report
    assert Upload.objects.get(session=None).name == "bad"


def test_a_doubt_between_two_files_of_the_batch_is_asked_and_answered(
    send, press_import, as_scorer, club
):
    def numbered(date, number):
        head = "date,board,ns,ew,score,ns player 1,ns member 1"
        return f"{head}\n{date},1,1,2,420,John Smith,{number}\n"

    send(a=numbered("2025-03-03", 900001), b=numbered("2025-03-04", 900002))
    assert "Who is who?" in send(c=numbered("2025-03-05", ""))
    form = open_form(as_scorer, ADDRESS, "Import")
    second = form.element.findall(".//fieldset")[-1].findall(".//input")[1]
    label = next(each for each in form.element.iter("label") if second in each.iter())
    press_import(form, **{second.get("name"): second.get("value")})

    assert club.players.count() == 2
    chosen = club.sessions.get(date="2025-03-05").pairs.get(number=1).first_player
    assert chosen.national_number in "".join(label.itertext())


def test_looking_at_a_preview_writes_nothing(send, as_scorer):
    send(results=night(), members="Name\nAda Alder\n")
    pages = [ADDRESS, f"{ADDRESS}{Upload.objects.get(name='results').pk}/"]
    with CaptureQueriesContext(connection) as queries:
        for page in pages:
            assert as_scorer.get(page).status_code == 200
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_the_main_button_takes_the_options_typed(send, press_import, as_scorer, club):
    send(results=night())
    form = open_form(as_scorer, f"{ADDRESS}{Upload.objects.get().pk}/", "Import")
    press_import(form, title="The Cup", date="2025-03-11", method="butler")
    session = club.sessions.get()
    assert str(session) == "The Cup, 11 March 2025"
    assert session.rules.method == "butler"


def test_a_preview_that_no_longer_holds_is_shown_again(
    send, press_import, as_scorer, command, club
):
    send(mine=night(changes={(1, 1): 980}))
    form = open_form(as_scorer, ADDRESS, "Import")
    command(theirs=night())
    page = press_import(form)
    assert "Nothing was imported" in page
    assert "A corrected file" in page
    assert not club.sessions.get().rows.filter(score=980)


def test_discarding_them_all_asks_and_spares_what_came_since(send, as_scorer, club):
    send(one=night(), two=night("2025-03-17"))
    asking = f"{ADDRESS}?discard=all"
    assert "Discard 2 waiting files?" in text_of(as_scorer.get(asking))
    form = open_form(as_scorer, asking, "Discard them all")
    assert Upload.objects.count() == 2
    receive(club, "three", night("2025-03-24").encode())
    form.send("Discard them all")
    assert Upload.objects.get().name == "three"


@pytest.mark.parametrize(
    ("date", "words"),
    [("1962-03-10", "years ago"), ("2062-03-10", "1 warning"), ("9999-03-10", "Not importable")],
)
def test_an_unlikely_date_is_pointed_out(send, date, words):
    assert words in send(results=night(date, boards=1))


def test_a_file_of_two_events_is_two_sessions_once(send, press_import, club):
    assert "It holds 2 events" in send(games=TWO_GAMES)
    press_import()
    assert send(games=TWO_GAMES).count("here already") == 2
    assert len({str(session) for session in club.sessions.all()}) == 2


def test_the_command_takes_one_part_and_then_the_rest(command, club):
    (second,), _ = command("--part", "2", games=TWO_GAMES)
    both, _ = command(games=TWO_GAMES)
    assert both[1] == second
    assert command(games=TWO_GAMES)[0] == both
    assert command(later=TWO_GAMES + bytes(4096))[0] == both
    assert club.sessions.count() == 2


def test_the_command_expands_wildcards(command, tmp_path, club):
    (folder := tmp_path / "results [2025]").mkdir()
    for day in (10, 17):
        (folder / f"{day}.csv").write_text(night(f"2025-03-{day}"))
    (folder / "notes.txt").write_text("not results")
    command(str(folder / "*.csv"))
    dates = club.sessions.order_by("pk").values_list("date", flat=True)
    assert list(dates) == [datetime.date(2025, 3, 10), datetime.date(2025, 3, 17)]
    assert "No file matches" in command(str(folder / "*.xml"), status=1)[1]


def test_many_corrected_files_each_update_their_night(send, press_import, club):
    days = [f"2025-03-{day}" for day in range(10, 15)]
    send(**{day: night(day, boards=2) for day in days})
    press_import()
    send(**{f"{day} again": night(day, boards=2, changes={(1, 1): 980}) for day in days})
    assert "5 files imported." in press_import()
    assert [session.rows.filter(score=980).count() for session in club.sessions.all()] == [1] * 5


def test_updating_the_preview_keeps_the_other_answers(send, press_import, as_scorer, club):
    _, second = (club.players.create(name="Ada Alder") for _ in range(2))
    send(results=night())
    page = f"{ADDRESS}{Upload.objects.get().pk}/"
    form = open_form(as_scorer, page, "Import")
    answer = form.element.findall(".//input[@type='radio']")[1]
    form.send("Update", title="Cup", publish="on", **{answer.get("name"): answer.get("value")})
    press_import(open_form(as_scorer, page, "Import"))
    assert second.first_in.get().session == club.sessions.get(title="Cup")
    assert club.sessions.get().is_published
