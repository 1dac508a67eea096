from dataclasses import replace
from itertools import product

import pytest

from scoring.bridge.deal import Deal
from scoring.bridge.facts import BoardFacts
from scoring.bridge.par import par_of
from scoring.bridge.seats import SEATS, Vulnerability
from scoring.demo.deals import demo_deals

CARDS = Deal.parse(1, "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432")


def par(board, north, east, south=None):
    """Each hand's tricks are hex digits, from clubs to no trumps."""
    tricks = tuple(int(digit, 16) for digit in north + east + (south or north) + east)
    found = par_of(replace(CARDS, tricks=tricks), BoardFacts.standard(board))
    return found.score, [f"{end.contract}{end.outcome} {end.by}" for end in found.contracts]


def test_a_sacrifice_pays_only_at_the_right_vulnerability():
    assert par(2, "66a46", "66375") == (500, ["4Sx−3 EW"])
    assert par(3, "66a46", "66375") == (420, ["4H NS"])


def test_only_the_partner_who_makes_it_declares():
    assert par(1, "66669", "44444", south="66668") == (400, ["3NT N"])


def test_a_part_score_is_bid_just_high_enough_to_shut_the_opponents_out():
    assert par(4, "66596", "66846") == (140, ["2S+1 NS"])


def test_the_dealer_takes_a_contract_that_both_sides_make():
    assert (par(1, "55557", "55557")[0], par(2, "55557", "55557")[0]) == (90, -90)


def test_with_nothing_to_make_it_is_passed_out():
    assert par(1, "66666", "66666") == (0, [])
    assert par_of(CARDS, BoardFacts.standard(1)) is None


def test_scores_agree_with_endplay():
    endplay = pytest.importorskip("endplay")
    markings = dict(zip(Vulnerability, ("none", "ns", "ew", "both"), strict=True))
    for deal, vulnerability, dealer in product(demo_deals(), Vulnerability, (0, 1)):
        table = endplay._dds.ddTableResults()
        cells = product(endplay.Player, endplay.Denom.bidorder())
        for (seat, strain), tricks in zip(cells, deal.tricks, strict=True):
            table.resTable[strain][seat] = tricks
        theirs = endplay.par(
            endplay.dds.ddtable.DDTable(table),
            endplay.Vul[markings[vulnerability]],
            endplay.Player(dealer),
        )
        ours = par_of(deal, BoardFacts(1, SEATS[dealer], vulnerability))
        assert ours.score == theirs.score
        strains = {contract.denom.name[0].upper() for contract in theirs}
        assert {end.contract.strain[0] for end in ours.contracts} == strains
