from decimal import Decimal

import pytest

from scoring.formats.proof import prove
from scoring.formats.reading import read_session

# Board 1 has a top of 6. Board 2 has three results, and Neuberg gives them 17/3, 3 and 1/3.
TABLE = (
    "board,ns,ew,score\n1,1,5,450\n1,2,6,420\n1,3,7,170\n1,4,8,-50\n2,1,6,140\n2,2,7,110\n2,3,8,90"
)
FACTS = read_session(TABLE.encode(), "f").facts


def proof_of(figures, search=True):
    """The figures are those of pairs 1, 2 and 3."""
    keys = sorted(FACTS.pair_by_key)
    return prove(FACTS, dict(zip(keys, map(Decimal, figures.split()), strict=False)), search=search)


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ("97.22 58.33 19.44", "under the standard rules."),
        ("97.2 58.3 19.4", "under the standard rules."),
        ("97.22222 58.333332 19.444445", "under the standard rules."),
        ("97.23 58.33 19.44", "under the standard rules. 1 is out by one in the last digit."),
        ("97.5 58.33 19.17", "with each board rounded to 0.1."),
        ("97.25 58.33 19.42", "with each board rounded to 0.01."),
        ("91.67 58.33 25", "with missing results counted as ties."),
        ("91.66 58.33 25", "with missing results counted as ties and percentages cut off at 0.01."),
        ("100 58.33 16.67", "with short boards scaled up."),
        ("100.00 60.00 20.00", "with no factoring."),
    ],
)
def test_the_simplest_rules_are_found(figures, words):
    proof = proof_of(figures)
    assert (proof.summary, proof.differences) == (f"All 3 percentages match, {words}", ())


def test_differences_are_listed_under_the_starting_rules():
    proof = proof_of("97.22 58.35 19.44")
    assert proof.rules == FACTS.rules
    assert proof.differences == ("Pair 2: the file has 58.35%, and we have 58.33%.",)
    assert proof.summary.startswith("1 of the file's 3 percentages differs from ours")


def test_without_a_search_it_only_compares():
    proof = proof_of("100.00 60.00 20.00", search=False)
    assert (proof.rules, len(proof.differences)) == (FACTS.rules, 3)
