"""The rules of play, and the solver's figures against endings worked out on paper."""

import pytest

from scoring.actions.replay.card_process import tricks_by_card
from scoring.bridge.contracts import Contract, Strain
from scoring.bridge.points import ns_score
from scoring.bridge.replay.position import Ending, Position
from scoring.bridge.replay.start import start_of
from scoring.bridge.seats import Seat, Vulnerability
from scoring.bridge.table_result import PASSED_OUT, Status, TableResult
from scoring.demo.deals import demo_deals
from scoring.formats.reading import read_session_file
from tests.actions.test_double_dummy import CORPUS

DEAL = demo_deals()[0]  # East-West have 28 points and eight cards in each major


def solved(ending):
    pytest.importorskip("endplay")
    return tricks_by_card(ending.pbn, ending.strain, ending.leader, ending.trick)


def ending(hands, strain, cards=""):
    """South leads."""
    found = Ending(tuple(tuple(h.split()) for h in hands.split("|")), Strain(strain), Seat.SOUTH)
    for card in cards.split():
        found = found.after(card)
    return found


FINESSE = "SA SQ|S5 S4|S3 S2|SK S6"
RUFF = "D3 D2|H2 C2|SA CA|S3 C3"
# The club ace squeezes West, who guards spades and holds the heart ace, before North discards.
SQUEEZE = "SA SJ HK|D4 D3 D2|S2 H2 CA|SK SQ HA"


@pytest.mark.parametrize(
    ("hands", "strain", "cards", "tricks"),
    [
        (FINESSE, "NT", "", {"S3": 2, "S2": 2}),
        (FINESSE, "NT", "S2 S6", {"SQ": 2, "SA": 1}),
        (FINESSE, "NT", "S2 S6 SA S4 SQ S5 S3", {"SK": 1}),
        (RUFF, "NT", "", {"SA": 2, "CA": 2}),
        (RUFF, "H", "SA S3 D2", {"H2": 1, "C2": 1}),
        (SQUEEZE, "NT", "", {"CA": 3, "S2": 1, "H2": 1}),
        (SQUEEZE, "NT", "CA HA", {"SJ": 3, "HK": 3, "SA": 2}),  # South's two is good too
        (SQUEEZE, "NT", "CA SQ", {"HK": 3, "SJ": 2, "SA": 1}),
    ],
)
def test_endings(hands, strain, cards, tricks):
    assert solved(ending(hands, strain, cards)) == tricks


@pytest.mark.parametrize(("strain", "winner"), [("H", "E"), ("NT", "S"), ("D", "N")])
def test_a_trump_wins_and_a_discard_does_not(strain, winner):
    assert ending(RUFF, strain, "SA S3 D2 H2").leader == winner


@pytest.mark.parametrize(("strain", "declarer"), [("S", "E"), ("NT", "N")])
def test_best_play_holds_the_deals_table_figure_to_the_last_card(strain, declarer):
    strain, declarer, cards = Strain(strain), Seat(declarer), ""
    due = DEAL.makeable(declarer, strain)
    while (position := Position.of(DEAL, strain, declarer, cards)).ending.held:
        figures = solved(position.ending)
        assert set(figures) == set(position.ending.legal)
        best = max(figures, key=figures.get)
        assert position.declarers_total(figures[best]) == due
        cards += best
    assert position.won == due


@pytest.mark.skipif(not CORPUS.exists(), reason="needs the corpus")
@pytest.mark.parametrize("strain", Strain)
def test_the_best_lead_gives_another_programs_table(strain):
    deal = read_session_file(CORPUS).facts.deals[0]
    for declarer in Seat:
        position = Position.of(deal, strain, declarer)
        best = max(solved(position.ending).values())
        assert position.declarers_total(best) == deal.makeable(declarer, strain)


@pytest.mark.parametrize(("lead", "kept"), [("H2", "H2"), ("HA", "")])
def test_a_lead_is_kept_only_if_the_leader_holds_it(lead, kept):
    result = TableResult.of_contract(Contract.parse("4S"), Seat.EAST, 10, Vulnerability.NONE, lead)
    start = start_of(DEAL, result, Vulnerability.NONE)
    assert (str(start.contract), start.declarer, start.lead) == ("4S", "E", kept)
    assert ("♥A, which South does not hold" in "".join(start.notes)) == (not kept)


@pytest.mark.parametrize("score", [-450, -980, -400, 50, 100, -300, 110, -1100])
def test_a_bare_score_starts_in_a_contract_that_can_give_it(score):
    start = start_of(DEAL, TableResult.of_score(score), Vulnerability.NONE)
    scores = [ns_score(start.contract, start.declarer, n, Vulnerability.NONE) for n in range(14)]
    assert score in scores
    assert "a guess" in start.notes[0]


@pytest.mark.parametrize(
    "result",
    [PASSED_OUT, TableResult.of_score(10), TableResult(Status.PLAYED, -420, Contract.parse("4S"))],
)
def test_with_less_to_go_on_the_stronger_side_plays_in_its_fit(result):
    start = start_of(DEAL, result, Vulnerability.NONE)
    assert (start.contract.strain, start.declarer, len(start.notes)) == ("S", "E", 1)
