import datetime
from contextlib import nullcontext

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from scoring.actions.analysis import leads
from scoring.actions.double_dummy import solver
from scoring.actions.hand_records import attach_deals
from scoring.actions.pairs import name_pairs
from scoring.actions.sessions import publish
from scoring.bridge.analysis.solved import SolvedDeal
from scoring.bridge.contracts import Contract
from scoring.bridge.deal import Deal
from scoring.bridge.seats import Seat, Vulnerability
from scoring.bridge.table_result import TableResult
from scoring.models import Club, editing
from tests.cast import import_text
from tests.events.nights import enter, name_everybody, start_individual, start_round_robin
from tests.pages import text_of

SUITS = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
DEALS = [Deal.parse(board, SUITS, (9,) * 20) for board in (1, 2)]
# Pair 1 has a top as declarer, and a bottom after leading a two.
NIGHT = """board,ns,ew,contract,by,lead,score
1,1,3,4S,N,HA,
1,2,4,2S+1,N,HA,
2,1,3,3NT+2,E,D2,
2,2,4,3NT,E,DA,
3,1,3,,,,420
3,2,4,,,,420
"""


def night(club, day=1, partner="Bob Cole", **options):
    session = import_text(club, NIGHT, date=datetime.date(2025, 3, day), **options)
    pair = session.pairs.get(number=1).pk
    name_pairs(
        session, None, {(pair, "first_player"): "Ada Birch", (pair, "second_player"): partner}
    )
    attach_deals(session, None, DEALS)
    return session


def season_page(client, player):
    return client.get(f"/clubs/riverside/players/{player.pk}/points/")


def adas(client, club):
    return text_of(season_page(client, club.players.get(name="Ada Birch")))


@pytest.fixture
def twos_cost(monkeypatch):
    answer = ("9" * 12 + "b") * 20
    monkeypatch.setattr(leads, "solver", lambda leads: nullcontext(lambda hands: answer))


def test_a_cached_scorecard_gains_its_leads_once_they_are_solved(client, club, twos_cost):
    session, draft = night(club), night(club, 2, publish=False)
    page = text_of(client.get(session.url("scorecard", "1")))
    assert "1 contract, 1 made Tricks a board against double dummy 1 board +1.00" in page
    assert "1 board −2.00 Others with the same cards 1 board 0.00" in page
    assert "From 2 of 3 boards. Left out: 1 board with no contract or declarer recorded." in page
    assert "Leads not judged: 1 board not solved yet." in page
    leads.solve_leads()
    attach_deals(session, None, [*DEALS, Deal.parse(4, SUITS)])
    page = text_of(client.get(session.url("scorecard", "1")))
    assert "Opening leads 1 of 1 gave a trick away, double dummy. That is 100%, beside 0%" in page
    assert not draft.hand_records.exclude(leads="").exists()


def test_solving_leads_changes_no_session(club, twos_cost):
    session = night(club)
    state = club.sessions.values_list("revision", "changed_at")
    before = state.get(), session.changes.count()
    leads.solve_leads()
    assert not session.hand_records.filter(leads="").exists()
    assert (state.get(), session.changes.count()) == before


def test_old_sessions_empty_the_caches_once_and_tonights_does_not_wait(club, monkeypatch):
    for day in (1, 2, 3):
        night(club, day)
    attach_deals(import_text(club, NIGHT, date=timezone.localdate()), None, DEALS)
    revision = Club.objects.filter(pk=club.pk).values_list("revision", flat=True)
    start, moves = revision.get(), []

    def solve(hands):
        moves.append(revision.get() - start)
        return "9" * 260

    monkeypatch.setattr(leads, "solver", lambda leads: nullcontext(solve))
    leads.solve_leads()
    assert [*moves, revision.get() - start] == [0, 1, 1, 1, 2]


def test_the_real_solver_knows_which_lead_gives_a_trick():
    pytest.importorskip("endplay")
    # At no trumps East can cash twelve hearts. A club lets North run every trick.
    hands = "N:AKQJT9876543...A .AKQJT9876543..2 ..AKQJT98765432. 2.2..KQJT9876543"
    with solver(leads=True) as solve:
        solved = SolvedDeal(Deal.parse(1, hands), solve(hands))

    def cost(lead):
        bid = Contract.parse("7NT")
        return solved.lead_cost(
            TableResult.of_contract(bid, Seat.NORTH, 0, Vulnerability.NONE, lead)
        )

    # North keeps the ♣A for the last trick, so takes 1 in place of 13.
    assert [cost(lead) for lead in ("HA", "H3", "C2")] == [0, 0, 12]


def test_a_season_keeps_methods_apart_and_names_hidden(client, club):
    night(club)
    night(club, 2, "Cy Dunn")
    night(club, 3, method="cross-imps")
    hidden = club.players.get(name="Cy Dunn")
    hidden.hidden = True
    hidden.save()
    matchpoints, imps = adas(client, club).split("Cross-IMPs")
    assert "As declarer 100% 2 contracts, 2 made" in matchpoints
    assert "Bob Cole 100% 1 board +1.00 tricks on 1 0% 1 board −2.00 tricks on 1" in matchpoints
    assert "too few boards" in matchpoints
    assert "Dunn" not in matchpoints
    assert "This player" not in matchpoints
    assert "As declarer +7 IMPs a board" in imps  # 420 v 140
    assert season_page(client, hidden).status_code == 404


def test_a_longer_season_takes_no_more_queries(client, club):
    counts = []
    for days in ([1], [2, 3, 4]):
        for day in days:
            night(club, day)
        adas(client, club)
        with CaptureQueriesContext(connection) as queries:
            adas(client, club)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_drafts_and_deals_in_play_tell_nothing(client, club):
    night(club)
    again = night(club, 2, publish=False)
    assert "From 2 of 3 boards" in adas(client, club)
    with editing(again) as edit:
        edit.session.live_since = timezone.now()
        edit.session.save()
    page = adas(client, club)
    assert "1 session whose deals are being played again" in page
    assert "As declarer" not in page


def test_a_fouled_group_is_not_compared_with_the_deal(client, club):
    session = night(club)
    with editing(session):
        session.rows.filter(board__number=1).update(foul_group=1)
    for page in (adas(client, club), text_of(client.get(session.url("scorecard", "1")))):
        assert "Not compared with double dummy: 1 board with no deal." in page


def test_an_individuals_seat_says_who_declared(client, club):
    session = start_individual(club)
    name_everybody(session, each=1)
    enter(session, 1, "8-1", "4SN=")
    enter(session, 1, "2-6", "4SN-1")
    publish(session, None)
    for number, who in ((8, "This player"), (1, "Partner")):
        player = session.entrant_players.get(entrant__number=number).player
        for page in (season_page(client, player), client.get(session.url("scorecard", number))):
            assert f"at individuals Declaring Defending {who} 100% 1 board" in text_of(page)
            assert "Except in the last table, figures are the partnership’s." in text_of(page)


def test_a_team_is_split_in_imps_against_the_other_table(client, club):
    session = start_round_robin(club, teams=2, boards_per_round=1)
    name_everybody(session)
    enter(session, 1, 1, "4SN=")
    enter(session, 1, 2, "4SN-1")
    publish(session, None)
    page = text_of(client.get(session.url("scorecard", "1")))
    assert "As declarer +10 IMPs a board 1 contract, 1 made In defence +10 IMPs a board" in page
    first = session.entrant_players.get(entrant__number=1, place=1).player
    page = text_of(season_page(client, first))
    assert "As declarer +10 IMPs a board" in page
    assert "In defence" not in page


def test_a_secret_deal_tells_staff_nothing(as_director, club):
    session = night(club, publish=False)
    attach_deals(session, None, DEALS, secret=True)
    page = text_of(as_director.get(session.url("scorecard", "1")))
    assert "Not compared with double dummy: 2 boards with no deal." in page
