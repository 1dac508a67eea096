"""Nights and people that only look like those the club has."""

import pytest

from tests.imports.nights import night, score_at

FLAT_BOARDS = {(board, ns): 420 for board in range(1, 6) for ns in (1, 2, 3)}
DEAL = "AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


def test_the_same_scores_by_other_players_do_not_take_over_a_night(command, club):
    command(first=night())
    _, said = command(second=night().replace("Ada ", "Ada Mc").replace("Finn ", "Finn Mc"))
    assert club.sessions.earliest("pk").pairs.get(number=1).first_player.name == "Ada Alder"
    assert "--update" in said


def test_a_nameless_section_that_agrees_on_flat_boards_is_another_session(command, club):
    command(first=night(named=False, changes=FLAT_BOARDS | {(8, 1): 980}))
    command(second=night(named=False, seed=1, changes=FLAT_BOARDS))
    assert score_at(club.sessions.earliest("pk"), 8, 1) == 980


def test_a_small_nameless_file_is_still_corrected(command, club):
    command(first=night(named=False, boards=2))
    command(second=night(named=False, boards=2, changes={(2, 1): 980}))
    assert score_at(club.sessions.get(), 2, 1) == 980


def test_one_line_in_common_removes_nothing(command, club):
    command(first=night(changes={(2, 1): 980}))
    command(second="date,board,ns,ew,score\n2025-03-10,2,1,4,980\n")
    assert club.sessions.earliest("pk").rows.count() == 24


def test_the_night_scored_by_another_method_does_not_rescore_it(command, club):
    command(first=night())
    command("--method", "butler", second=night() + "\n")
    assert club.sessions.earliest("pk").rules.method == "matchpoints"


@pytest.mark.parametrize("first_name", ["", "A ", "A. "])
def test_a_file_with_shorter_names_leaves_the_players_their_night(command, club, first_name):
    command(first=night())
    command(second=night().replace("Ada ", first_name).replace("Finn ", ""))
    assert club.players.count() == 12


def test_the_command_replaces_deals_only_when_told_to(command, club):
    def deals(first):
        return f'[Date "2025.03.10"]\n[Board "1"]\n[Deal "{first}:{DEAL}"]\n'

    command(first=night(), afternoon=deals("N"))
    assert "other deals" in command(evening=deals("E"), status=1)[1]
    assert "replaces the deals" in command("--update", evening=deals("E"))[1]


@pytest.mark.parametrize("written", ["Mrs Ada Birch", "Ada Birch-Jones", "Ada Birch Jr"])
def test_a_hidden_name_stays_hidden_inside_a_longer_one(command, club, written):
    club.players.create(name="Ada Birch", hidden=True)
    command(first=night().replace("Ada Birch", written))
    assert [player.hidden for player in club.players.filter(name__contains="Birch")] == [True] * 2
    assert club.players.filter(hidden=True).count() == 2


def test_a_namesake_told_by_his_partner_is_not_given_other_partners_results(command, club):
    both = night().replace("Ada Alder", "John Smith").replace("Ada Birch", "John Smith")
    command(first=both)
    known = list(club.players.filter(name="John Smith"))
    command(second=night("2025-03-17").replace("Ada Alder", "John Smith"))
    command(third=night("2025-03-24").replace("Ada Cedar", "John Smith"))
    assert club.sessions.latest("date").pairs.get(number=3).first_player not in known
