from fractions import Fraction

from scoring.bridge.facts import PairKey, PairLine
from scoring.bridge.handicaps import HandicapMethod, net_results
from scoring.bridge.ranking import Card, rank
from scoring.bridge.rules import Rules


def test_ratings_above_par_turn_55_into_51_9():
    ratings = Fraction("52.35"), Fraction("53.85")
    assert 55 + HandicapMethod().handicap(*ratings) == Fraction("51.9")
    assert HandicapMethod(par=60, strength=50).handicap(*ratings) == Fraction("3.45")


def test_a_rating_is_the_mean_of_the_latest_scores_or_par():
    assert HandicapMethod(sessions=4).rating([60, 50, 40, 58, 99]) == 52
    assert HandicapMethod(par=55).rating([70, 70]) == 55
    assert HandicapMethod(sessions=1).rating([70]) == 70


def test_net_ties_share_a_place_and_an_unranked_pair_has_none():
    keys = [PairKey("A", PairLine.ALL, number) for number in range(4)]
    cards = [
        Card(key, 10, Fraction(points), 100, ranked=points < 70)
        for key, points in zip(keys, (70, 60, 50, 40), strict=True)
    ]
    nets = net_results(rank(cards, Rules()), dict(zip(keys, (0, -12, 2, 12), strict=True)))
    assert [nets[key].place_words for key in keys] == ["", "3", "1=", "1="]
