from fractions import Fraction

from scoring.bridge.ladder import climb


def scores(text):
    return [Fraction(score) for score in text.split()]


def test_the_best_four_of_six():
    (rung,) = climb({"Ada": scores("61.2 48.0 55.5 58.3 52.1 44.9")}, best=4, fewest=4)
    assert (rung.average, rung.counting) == (Fraction("56.775"), {0, 2, 3, 4})


def test_only_exact_ties_share_a_place_and_too_few_sessions_earn_none():
    entrants = {"A": "50 60", "B": "55 55", "C": "55 54.999", "D": "70", "E": "60 60"}
    rungs = climb({name: scores(text) for name, text in entrants.items()}, best=None, fewest=2)
    places = [(rung.entrant, rung.place_words) for rung in rungs]
    assert places == [("E", "1"), ("A", "2="), ("B", "2="), ("C", "4"), ("D", "")]


def test_fewer_scores_than_the_best_n_are_all_averaged():
    assert climb({"Ada": scores("50 60")}, best=4, fewest=1)[0].average == 55
