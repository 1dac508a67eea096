import html
import json
import re
import sys
import threading

import pytest

from scoring.actions.hand_records import attach_deals
from scoring.actions.importing import import_session
from scoring.actions.replay import card_solver as solving
from scoring.actions.replay.card_solver import CardSolver, NoFigures
from scoring.actions.sessions import unpublish
from scoring.bridge.contracts import Strain
from scoring.bridge.deal import Deal
from scoring.bridge.replay.position import Position
from scoring.bridge.seats import SEATS, Seat
from scoring.demo.deals import demo_deals
from scoring.views.replay import page
from tests.benchmarks.stock import CONGRESS, facts_of
from tests.cast import import_text
from tests.page_weight import LIMIT, downloads

SUITS = Deal.parse(1, "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")
LINES = "board,ns,ew,contract,by,lead,tricks,score\n1,1,2,4S,N,HA,13,510\n1,3,4,,,,,510"
ENDINGS = [Position.of(SUITS, Strain.SPADES, seat).ending for seat in SEATS]


@pytest.fixture
def night(club):
    session = import_text(club, LINES)
    attach_deals(session, None, [SUITS, Deal(2, SUITS.hands)])
    return session


@pytest.fixture
def solver(monkeypatch):
    """It is patient, so that a slow machine fails no test."""
    for name, seconds in {"WAITING": 600, "SOLVING": 600, "WANTED": 600, "IDLE": 0}.items():
        monkeypatch.setattr(solving, f"SECONDS_{name}", seconds)
    monkeypatch.setattr(page, "card_solver", solver := CardSolver())
    return solver


def run_instead(monkeypatch, program):
    monkeypatch.setattr(solving, "find_spec", lambda name: True)
    monkeypatch.setattr(solving, "_PROGRAM", [sys.executable, "-c", program])


def links(client, night):
    return re.findall(r'href="([^"]*/play/[^"]*)"', client.get(night.url("traveller", 1)).text)


def setup_of(response):
    return json.loads(re.search(r'id="setup"[^>]*>(.*?)</script>', response.text)[1])


@pytest.fixture
def address(client, night):
    return setup_of(client.get(links(client, night)[0]))["address"]


def test_each_line_leads_to_its_own_start(client, night):
    full, bare = map(client.get, links(client, night))
    setup = setup_of(full)
    assert (setup["strain"], setup["declarer"], setup["lead"]) == ("S", 0, "HA")
    assert setup["scores"][9:11] == ["EW 50", "NS 420"]
    assert ("only a score" in full.text, "only a score, NS 510" in bare.text) == (False, True)
    attach_deals(night, None, [])
    assert not links(client, night)


@pytest.mark.parametrize(
    ("query", "target", "lead", "words"),
    [
        ("&level=6&strain=NT&doubles=x&by=N", 12, "HA", "6NTx by North"),
        ("&level=1&strain=NT&by=W", 7, "", "1NT by West"),
        ("&level=8&strain=S&by=N", 10, "HA", "“8S” is not a contract"),
        ("0000", 7, "", "no longer on the traveller"),
    ],
)
def test_other_contracts(client, night, query, target, lead, words):
    response = client.get(links(client, night)[0] + query)
    assert (setup_of(response)["target"], setup_of(response)["lead"]) == (target, lead)
    assert words in html.unescape(response.text)


def test_the_real_process_answers_and_the_answer_is_kept(client, address, solver, monkeypatch):
    pytest.importorskip("endplay")
    # North ruffs the heart lead and runs the trumps.
    due = {"state": "solved", "tricks": dict.fromkeys(SUITS.cards(Seat.SOUTH), 13)}
    assert client.get(f"{address}&cards=HA").json() == due
    monkeypatch.setattr(solving, "find_spec", lambda name: None)
    assert client.get(f"{address}&cards=HA").json() == due
    assert client.get(f"{address}&cards=HK").json() == {"state": "not installed"}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("cards=SA", "East’s turn, who does not hold “SA”"),
        ("cards=HAH", "does not hold “H”"),
        ("cards=" + "HA" * 53, "only 52 cards"),
        ("strain=X", "The strain must be"),
        ("by=Q", "not a seat"),
    ],
)
def test_only_legal_play_is_solved(client, address, query, cause):
    response = client.get(f"{address}&{query}")
    assert (response.status_code, cause in response.json()["error"]) == (400, True)


def test_a_revoke_is_refused(client, night):
    attach_deals(night, None, demo_deals()[:1])
    address = setup_of(client.get(links(client, night)[0]))["address"]
    assert "South must follow suit" in client.get(f"{address}&cards=SKH2").json()["error"]


def test_no_figures_for_a_deal_that_is_unplayed_or_replaced(client, night, address):
    assert client.get(address.replace("boards/1/", "boards/2/")).json() == {"state": "changed"}
    assert client.get(night.url("replay", 2)).status_code == 404
    attach_deals(night, None, demo_deals()[:1])
    assert client.get(address).json() == {"state": "changed"}


def test_even_staff_cannot_play_a_drafts_deal(client, as_scorer, night, address):
    unpublish(night, None)
    assert client.get(address).status_code == 404
    assert as_scorer.get(address).json() == {"state": "changed"}
    assert "no deal to play" in as_scorer.get(night.url("replay", 1)).text


@pytest.mark.parametrize("program", ["input(); input()", "input(); print('{}')", "pass"])
def test_a_solver_that_hangs_or_goes_wrong_is_stopped_and_rested(solver, monkeypatch, program):
    run_instead(monkeypatch, program)
    monkeypatch.setattr(solving, "SECONDS_SOLVING", 0.2)
    monkeypatch.setattr(solving, "SECONDS_RESTING", 600)
    assert solver.figures(ENDINGS[0]) is NoFigures.NOT_YET
    assert solver.figures(ENDINGS[1]) is NoFigures.FAILED


def test_few_requests_wait_and_few_endings_queue(solver, monkeypatch):
    begun, release = threading.Event(), threading.Event()

    def slowly(process, ending):
        begun.set()
        release.wait()
        return {"asked": ending.leader}

    run_instead(monkeypatch, "input()")
    for name, value in {"_solved": slowly, "MOST_WAITING": 1, "MOST_QUEUED": 2}.items():
        monkeypatch.setattr(solving, name, value)
    monkeypatch.setattr(solving, "MOST_KEPT", 1)
    first = threading.Thread(target=solver.figures, args=[ENDINGS[0]], daemon=True)
    first.start()
    begun.wait()
    assert [solver.figures(each) for each in ENDINGS[1:3]] == [NoFigures.NOT_YET, NoFigures.BUSY]
    release.set()
    first.join()
    assert solver.figures(ENDINGS[1]) == {"asked": "S"}
    monkeypatch.setattr(solving, "find_spec", lambda name: None)
    assert solver.figures(ENDINGS[0]) is NoFigures.NOT_INSTALLED  # it is no longer kept


def test_a_congress_traveller_with_its_deal_and_its_replay_stay_light(client, club):
    session = import_session(club, None, facts_of(CONGRESS), publish=True)
    attach_deals(session, None, demo_deals())

    def fetch(path):
        return client.get(path, headers={"Accept-Encoding": "gzip"}).getvalue()

    for name in ("traveller", "replay"):
        assert sum(downloads(fetch, session.url(name, 1)).values()) < LIMIT
