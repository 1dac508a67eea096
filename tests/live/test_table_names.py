"""Table 3 has pairs 3 and 10 in round one, and 3 and 9 in round two."""

from string import ascii_lowercase

import pytest

from scoring.actions.live.play import go_live
from scoring.actions.pairs import name_pairs, remove_pair
from scoring.actions.rescoring import is_stale
from scoring.actions.undo import undo
from scoring.models import Player, editing
from scoring.models.write_path import NO_BOARD
from tests.live.devices import Device, refusal


@pytest.fixture
def members(club):
    people = [("Ada Birch", "12", False), ("Zoë Birchall", "123", False), ("Bo Birkin", "7", True)]
    return [club.players.create(name=n, club_number=number, hidden=h) for n, number, h in people]


@pytest.fixture
def phone(live, members):
    return Device(live, 3).join()


def find(device, typed):
    return device.ask("names/find", q=typed).json()["players"]


def names(device, typed):
    return [each["name"] for each in find(device, typed)]


def seat(device, typed, pair="3", place=0, was=""):
    return device.ask(
        "names", pair=pair, seat=place, was=was, player=find(device, typed)[0]["player"]
    )


def visitor(device, name, pair="3", place=0, was=""):
    return device.ask("names", pair=pair, seat=place, was=was, name=name)


def test_a_player_is_found_by_letters_or_a_whole_number(phone):
    assert names(phone, "BIR") == ["Ada Birch", "Zoë Birchall"]
    assert names(phone, "zoe") == ["Zoë Birchall"]
    assert names(phone, "12") == ["Ada Birch"]


def test_two_letters_find_only_those_with_published_results(phone, seven_tables, members):
    name_pairs(seven_tables, None, {(seven_tables.pairs.first().pk, "first_player"): members[1]})
    assert names(phone, "bi") == ["Zoë Birchall"]


def test_a_hidden_player_is_seated_by_number_and_never_named(live, phone, members):
    assert names(phone, "Bo Birkin") == []
    assert names(phone, "7") == ["Name withheld"]
    assert seat(phone, "7").json() == {"names": ["Name withheld", ""]}
    assert live.pairs.get(number=3).first_player == members[2]
    assert "Birkin" not in seat(Device(live, 4).join(), "7", pair="4").text


def test_names_need_a_joined_device(live, members):
    stranger = Device(live, 3)
    assert refusal(stranger.ask("names/find", q="birch")) == (403, "not-joined")
    assert refusal(visitor(stranger, "Jo Lee")) == (403, "not-joined")


def test_seating_is_in_the_history_once_and_can_be_undone(live, phone):
    before = live.changes.count()
    assert seat(phone, "ada", "10", 1).json() == seat(phone, "ada", "10", 1).json()
    assert phone.state()["names"]["ew"] == ["", "Ada Birch"]
    assert live.changes.count() == before + 1
    change = live.changes.first()
    assert (change.action, change.source, change.table) == ("pair.name", "phone", "A3")
    undo(live, None, change.revision)
    assert phone.state()["names"]["ew"] == ["", ""]


def test_a_visitor_is_added_once_and_a_member_not_again(live, phone, members):
    assert visitor(phone, " Jo  Lee ").json() == visitor(phone, "Jo Lee").json()
    assert visitor(phone, "ada birch", place=1).json() == {"names": ["Jo Lee", "Ada Birch"]}
    assert live.club.players.count() == len(members) + 1


def test_a_typed_name_does_not_choose_between_namesakes(live, phone):
    live.club.players.create(name="Ada Birch")
    assert "Use a number" in visitor(phone, "Ada Birch").json()["error"]


def test_a_second_phone_does_not_overwrite_the_first(live, phone):
    other = Device(live, 3).join()
    seat(phone, "ada")
    assert refusal(seat(other, "zoe")) == (409, "changed")
    assert seat(other, "zoe", place=1).json() == {"names": ["Ada Birch", "Zoë Birchall"]}


def test_a_slip_is_corrected_cleared_or_moved_across(phone):
    seat(phone, "ada")
    assert seat(phone, "zoe", was="Ada Birch").json() == {"names": ["Zoë Birchall", ""]}
    seat(phone, "zoe", pair="10")
    assert phone.state()["names"] == {"ns": ["", ""], "ew": ["Zoë Birchall", ""]}
    assert visitor(phone, "", pair="10", was="Zoë Birchall").json() == {"names": ["", ""]}


def test_a_player_sits_only_once(live, phone):
    seat(Device(live, 4).join(), "ada", pair="4")
    assert find(phone, "ada")[0]["seated"] == "4"
    assert refusal(seat(phone, "ada")) == (409, "seated")
    assert refusal(visitor(phone, "Ada Birch")) == (409, "seated")


def test_a_table_names_only_its_own_pairs(phone):
    assert refusal(visitor(phone, "Jo Lee", pair="9")) == (409, "changed")


def test_after_round_one_a_name_can_be_added_but_not_changed(phone):
    seat(phone, "ada")
    phone.play(1)
    assert phone.join(2).state()["can_rename"] == {"ns": False, "ew": False}
    assert refusal(seat(phone, "zoe", was="Ada Birch")) == (409, "closed")
    assert refusal(seat(phone, "ada", pair="9")) == (409, "closed")
    assert seat(phone, "zoe", pair="9").status_code == 200


def test_a_pair_that_starts_by_sitting_out_is_named_then_or_at_its_first_table(mitchell, members):
    remove_pair(mitchell.pairs.get(number=10), None)
    go_live(mitchell, None)
    phone = Device(mitchell, 3).join(1)
    assert seat(phone, "ada").status_code == 200
    assert seat(phone.join(2), "zoe", was="Ada Birch").status_code == 200


def test_a_player_is_seated_only_from_this_tables_search(live, phone, members):
    elsewhere = find(Device(live, 4).join(), "ada")[0]["player"]
    for token in (elsewhere, str(members[0].pk)):
        assert phone.ask("names", pair="3", seat=0, player=token).status_code == 400


def test_a_table_changes_only_so_many_names(live, phone):
    was = ""
    for name in ["Ada Birch", "Zoë Birchall"] * 8:
        assert visitor(phone, name, was=was).status_code == 200
        was = name
    assert refusal(visitor(Device(live, 3).join(), "Jo Lee", place=1)) == (429, "limit")
    assert not live.club.players.filter(name="Jo Lee")


def test_a_code_does_not_give_the_members_list(live, phone):
    starts = [f"Ma{letter}" for letter in ascii_lowercase[:12]]
    Player.objects.bulk_create(
        Player(club=live.club, name=f"{start}y Vo{end}") for start in starts for end in "lnrst"
    )
    shown, other = set(), Device(live, 3).join()
    for index, start in enumerate(starts):
        answer = (phone, other)[index % 2].ask("names/find", q=start).json()
        shown |= {each["name"] for each in answer.get("players", ())}
    assert len(shown) == 40
    assert phone.ask("names/find", q="ada").json() == phone.ask("names/find", q="xyz").json()
    assert refusal(phone.ask("names/find", q="12")) == (429, "limit")
    assert visitor(phone, "Ada Birch").status_code == 200


def test_seating_a_player_scores_nothing_and_leaves_the_figures_right(live, phone, monkeypatch):
    phone.enter(1, 5)
    monkeypatch.setattr("scoring.models.write_path.score_session", None)
    assert seat(phone, "ada").status_code == 200
    assert not is_stale(live)


def test_an_edit_of_no_board_is_scored_if_it_does_more_than_seat_players(seven_tables, members):
    pair = seven_tables.pairs.get(number=4)
    with editing(seven_tables, board_id=NO_BOARD):
        pair.first_player, pair.ranked = members[0], False
        pair.save()
    assert not is_stale(seven_tables)
