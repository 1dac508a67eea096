import pytest

from scoring.bridge.figures import with_unit


@pytest.mark.parametrize(
    ("figure", "units", "words"),
    [
        ("−1", "IMPs", "−1 IMP"),
        ("penalty of 1", "IMPs", "penalty of 1 IMP"),
        ("+1", "IMPs a board", "+1 IMP a board"),
        ("+11", "IMPs", "+11 IMPs"),
        ("0.1", "IMPs", "0.1 IMPs"),
    ],
)
def test_only_one_takes_the_singular(figure, units, words):
    assert with_unit(figure, units) == words
