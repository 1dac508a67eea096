"""Another file of a night that the club has already."""

from dataclasses import replace
from pathlib import Path

import pytest
from django.urls import reverse

from scoring.actions.erasing import erase_player
from scoring.actions.file_import import import_file, new_upload
from scoring.actions.sessions import delete_session, restore_session
from scoring.actions.undo import undo
from scoring.bridge.refusal import Refusal
from scoring.bridge.table_result import TableResult
from scoring.formats.reading import read_session
from scoring.models import Upload
from tests.imports.nights import night, score_at
from tests.page_forms import forms_in, open_form

CORRECTED = night(changes={(2, 1): 980})


@pytest.fixture
def stored(command, club):
    command("--publish", first=night())
    return club.sessions.get()


def correct(session, board, ns, score):
    row = session.rows.get(board__number=board, ns__number=ns)
    row.result = TableResult.of_score(score)
    row.save()


def test_it_updates_the_first_and_keeps_the_clubs_corrections(stored, send, press_import, club):
    correct(stored, 3, 1, 920)
    correct(stored, 4, 1, 920)
    page = send(second=night(changes={(2, 1): 980, (4, 1): 990}))
    assert "A corrected file: it updates 1 of the results in Monday Pairs" in page
    assert "the file has NS 990; NS 920 is kept" in page
    press_import()
    assert club.sessions.get() == stored
    assert [score_at(stored, board, 1) for board in (2, 3, 4)] == [980, 920, 920]


def test_the_scorer_can_say_that_it_is_another_night(stored, send, press_import, club):
    send(second=CORRECTED)
    press_import(**{f"night_{Upload.objects.get(session=None).pk}": "new"})
    assert club.sessions.count() == 2
    assert score_at(stored, 2, 1) != 980


def test_it_can_be_undone_and_then_imported_again(stored, command):
    was = score_at(stored, 2, 1)
    paths, said = command(second=CORRECTED)
    assert paths == [stored.get_absolute_url()]
    assert "A corrected file" in said
    undo(stored, None, stored.changes.first().revision)
    assert score_at(stored, 2, 1) == was
    command(second=CORRECTED)
    assert score_at(stored, 2, 1) == 980


def test_the_command_warns_where_it_is_in_doubt_and_obeys_its_flags(stored, command, club):
    assert "--update" in command("--title", "Cup", second=CORRECTED)[1]
    delete_session(club.sessions.get(title="Cup"), None)
    assert command("--title", "Cup", "--update", second=CORRECTED)[0] == [stored.url("ranking")]
    command("--as-new", third=night(changes={(2, 2): 980}))
    assert club.sessions.filter(deleted_at=None).count() == 2


def test_another_event_of_the_same_day_is_left_alone(stored, command, club):
    assert command(evening=night(seed=1))[0] != [stored.get_absolute_url()]
    assert club.sessions.count() == 2


def test_a_line_that_has_gone_is_removed_but_a_missing_board_is_kept(stored, command):
    _, said = command(second=night(boards=7, changes={(2, 1): None}))
    assert not stored.rows.filter(board__number=2, ns__number=1)
    assert stored.rows.filter(board__number=8).count() == 3
    assert "lacks results on board 8" in said


def test_a_corrected_name_is_taken_unless_the_club_has_named_that_pair(stored, command, club):
    pair = stored.pairs.get(number=2)
    pair.first_player = club.players.create(name="Kit Maple")
    pair.save()
    command(second=night().replace("Ada Alder", "Pia Rowan").replace("Ada Birch", "Ugo Thyme"))
    names = stored.pairs.filter(number__lte=2).order_by("number")
    assert [pair.first_player.name for pair in names] == ["Pia Rowan", "Kit Maple"]


def test_a_title_and_rules_given_the_first_time_stay(command, club):
    command("--title", "Cup", "--rules", "hand", first=night())
    command(second=CORRECTED)
    session = club.sessions.get()
    assert session.title == "Cup"
    assert session.rules.preset == "hand"


def take_copy(club, text):
    reading = replace(read_session(text.encode(), "copy"), identity="tonight")
    return import_file(new_upload(club, "copy", text.encode()), None, reading)


@pytest.mark.parametrize("stored_by_1_0_0", [False, True])
def test_later_copies_still_correct_lines_after_an_erasure(club, stored_by_1_0_0):
    session = take_copy(club, night()).session
    if stored_by_1_0_0:
        session.uploads.update(baseline=b"")
    erase_player(club.players.get(name="Ada Alder"))
    assert session.uploads.get().data == b""
    take_copy(club, CORRECTED)
    assert score_at(session, 2, 1) == 980
    assert not club.players.filter(name="Ada Alder")


def test_a_later_copy_removes_the_lines_and_the_pair_that_are_no_longer_due(club):
    played = "date,board,ns,ew,score\n2025-03-10,1,1,3,420\n"
    session = take_copy(club, f"{played},1,2,4,\n,2,1,4,\n,2,2,3,\n").session
    later = take_copy(club, f"{played},2,2,3,450\n")
    assert "removes 2 lines no longer due" in later.words
    assert sorted(session.pairs.values_list("number", flat=True)) == [1, 2, 3]
    undo(session, None, session.changes.first().revision)
    assert session.rows.count() == 4


def test_an_earlier_copy_does_not_spoil_the_next_correction(club):
    session = take_copy(club, night()).session
    assert "An earlier copy" in take_copy(club, night(changes={(2, 1): ""})).words
    take_copy(club, CORRECTED)
    assert score_at(session, 2, 1) == 980


@pytest.mark.parametrize("again", [night(), CORRECTED], ids=["same", "corrected"])
@pytest.mark.parametrize(("button", "left"), [("delete the other", 1), ("keep both", 2)])
def test_bringing_back_a_night_that_is_here_asks(
    stored, command, as_scorer, club, again, button, left
):
    delete_session(stored, None)
    command(again=again)
    with pytest.raises(Refusal, match="here already"):
        restore_session(stored, None)
    page = reverse("deleted-sessions", args=[club.slug])
    (asking,) = forms_in(open_form(as_scorer, page, "Bring back").send("Bring back"))
    assert stored not in club.sessions.filter(deleted_at=None)
    asking.send(button)
    assert stored in club.sessions.filter(deleted_at=None)
    assert club.sessions.filter(deleted_at=None).count() == left


def test_the_preview_says_that_two_lists_become_one(command, send, club):
    faults = Path(__file__).parents[1] / "faults"
    command(first=(faults / "04-number-without-name.xml").read_bytes())
    page = send(second=(faults / "03-unquoted-names.pbn").read_bytes())
    assert "ranks the pairs in one list, not two" in page
    assert "penalties" not in page
    assert "changes the scoring rules" not in page


def test_the_preview_says_whose_penalties_change(command, send, club):
    table = (
        "date,clubscore rules,board,ns,ew,score,ns pair penalty\n"
        "2025-03-10,method=matchpoints,1,1,3,420,\n,,1,2,4,450,\n,,2,1,4,50,\n,,2,2,3,100,\n"
    )
    command(first=table)
    page = send(second=table + ",,,1,,,25% or 3 IMPs: slow play\n")
    assert "It changes the penalties of 1 pair." in page
