"""Teams, Swiss events and individuals on Bridgemates, from a file or through the connector."""

import pytest
from bridgemate_dataconnector import dto

from clubscore.commands.follower import CannotFollow
from scoring.actions.live.bridgemates import links
from scoring.actions.live.bridgemates.links import talk_to_bridgemates as look
from scoring.actions.live.play import go_live
from scoring.bridge.refusal import Refusal
from scoring.bridge.rules import OddSide
from scoring.queries.live.bridgemates import status_of
from scoring.queries.live.entries import waiting_entries
from scoring.queries.results import results_of
from tests.events import nights
from tests.formats.test_bws import entry, night
from tests.formats.test_bws_teams import CLOSED, MATCH, OPEN
from tests.live.bridgemates.stand_in import Command

TEAMS = {"RoundData": MATCH, "Section": [{"ID": 1, "ScoringType": 4}]}
SEATS = [(1, "N", "Al Ash"), (1, "S", "Bo Box"), (2, "E", "Cy Elm"), (2, "W", "Di Fir")]
NAMES = [{"Section": 1, "Table": at, "Direction": way, "Name": name} for at, way, name in SEATS]


def imps(session):
    return [match.imps for match in results_of(session).matches]


def places(session, team):
    held = session.entrant_players.filter(entrant__number=team)
    return dict(held.values_list("place", "player__name"))


def test_a_teams_file_is_followed_with_its_names_as_they_come(hall):
    hall.write(**TEAMS)
    hall.write(OPEN, **TEAMS, PlayerNumbers=NAMES[2:])
    assert places(hall.session, 1) == {3: "Cy Elm", 4: "Di Fir"}
    hall.restart()
    hall.write(OPEN, CLOSED, **TEAMS, PlayerNumbers=NAMES)
    session = hall.session
    assert list(places(session, 1).values()) == ["Al Ash", "Bo Box", "Cy Elm", "Di Fir"]
    assert (session.is_live, session.pairs.count(), session.rows.count()) == (True, 4, 2)
    assert (imps(session), waiting_entries(session)) == ([(10, 0)], [])

    hall.upload(night(OPEN, CLOSED, **TEAMS, PlayerNumbers=NAMES))
    assert (imps(hall.session), hall.session.rows.count()) == ([(10, 0)], 2)


def test_an_erased_teams_result_goes(hall):
    hall.write(OPEN, CLOSED, **TEAMS)
    hall.write(OPEN, CLOSED | {"Erased": True}, **TEAMS)
    assert [hall.line(table).score for table in (1, 2)] == [420, None]


def test_both_tables_may_sit_the_wrong_way_round(hall):
    hall.write(**TEAMS)
    hall.write(*(each | {"Remarks": "Wrong direction"} for each in (OPEN, CLOSED)), **TEAMS)
    assert (hall.line().ns.label, hall.line().score) == ("2", 420)
    (match,) = results_of(hall.session).matches
    assert {side.number: won for side, won in zip(match.sides, match.imps, strict=True)} == {
        1: 0,
        2: 10,
    }


@pytest.mark.parametrize("board", [2, 1], ids=["new boards", "the same numbers again"])
def test_a_swiss_file_gains_a_round_and_a_team(hall, board):
    hall.write(OPEN, CLOSED, **TEAMS)
    drawn = [
        {"Section": 1, "Table": ns, "Round": 2, "NSPair": ns, "EWPair": 4 - ns}
        | {"LowBoard": board, "HighBoard": board}
        for ns in (1, 3)
    ]
    played = entry(3, "4 S", "-1", Round=2, Board=board, PairEW=1)
    hall.write(OPEN, CLOSED, played, **TEAMS | {"RoundData": MATCH + drawn})
    row = hall.session.rows.get(round=2, table=3)
    assert (row.ns.label, row.ew.label, row.is_blank) == ("3", "1", False)
    assert [hall.line(table).score for table in (1, 2)] == [420, -50]


def test_following_an_individual_stops_with_the_reason(hall):
    with pytest.raises(CannotFollow, match="This is an individual"):
        hall.write(RoundData=[MATCH[0] | {"South": 3, "West": 4}])
    assert not hall.club.sessions.exists()


def send(session):
    go_live(session, None)
    links.send_session(session)
    look()
    return session


def test_the_devices_run_a_teams_night(club, devices):
    session = send(nights.start_whist(club))
    (sent,) = devices.received[Command.InitializeEvent][0].sessions[0].scoring_groups
    assert sent.sections[0].game_type == dto.SectionDTO.GameType_Teams
    assert devices.round_at(1, 1) == (1, 3, 3, 4)
    devices.enter(1, 1, 3)
    devices.seat(1, "West", first_name="Di", last_name="Fir")
    look()
    assert (nights.row_of(session, 3, 1).score, places(session, 3)) == (420, {4: "Di Fir"})
    assert "turn off showing results" in status_of(session).cautions[0]


@pytest.mark.parametrize(
    ("start", "entrants", "odd"),
    [
        (nights.start_swiss_teams, 5, OddSide.BYE),
        (nights.start_swiss_teams, 5, OddSide.SHORT),
        (nights.start_swiss_pairs, 7, OddSide.BYE),
    ],
)
def test_the_devices_get_each_round_of_a_swiss_once_it_is_shown(
    club, devices, start, entrants, odd
):
    session = send(start(club, entrants, odd_side=odd))
    assert len(devices.tables["A", 1]) == 1
    nights.play_round(session, 1)
    nights.draw_next_round(session)
    look()
    row = session.rows.filter(round=2, table=1).order_by("pk").first()
    assert devices.round_at(1, 2)[:2] == (int(row.ns.label), int(row.ew.label))
    devices.enter(1, 2, row.board.number, level=1, tricks=7)
    look()
    row.refresh_from_db()
    assert (row.score, status_of(session).headline) == (80, "Working")


def test_an_individual_is_not_sent(club, devices):
    with pytest.raises(Refusal, match="cannot run an individual on Bridgemates"):
        send(session := nights.start_individual(club))
    assert not status_of(session).may_send


def test_one_table_that_sat_the_wrong_way_is_left_for_the_director(hall):
    hall.write(**TEAMS)
    hall.write(OPEN | {"Remarks": "Wrong direction"}, CLOSED, **TEAMS)
    lines = [hall.line(table) for table in (1, 2)]
    assert [(line.ns.label, line.score) for line in lines] == [("2", 420), ("2", -50)]
    assert results_of(hall.session).matches[0].points is None
    hall.write(OPEN, CLOSED, **TEAMS)
    assert imps(hall.session) == [(10, 0)]
