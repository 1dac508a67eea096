"""Every deal has exactly one number, and every number is as likely as any other."""

from collections import Counter
from itertools import permutations
from math import factorial, prod
from random import Random

import pytest

from scoring.bridge.dealing import count_deals, numbered_holders, random_deals

ALL_DEALS = 53_644_737_765_488_792_839_237_440_000


@pytest.mark.parametrize("hand_size", [1, 2])
def test_a_small_pack_gives_every_deal_once(hand_size):
    every = sorted(set(permutations([0, 1, 2, 3] * hand_size)))
    assert [tuple(numbered_holders(n, hand_size)) for n in range(count_deals(hand_size))] == every


def deals_before(holders):
    total = 0
    for place, holder in enumerate(holders):
        left = Counter(holders[place:])
        for earlier in (seat for seat in left if seat < holder):
            rest = left - Counter([earlier])
            total += factorial(rest.total()) // prod(map(factorial, rest.values()))
    return total


def test_any_deal_of_the_full_pack_has_its_number():
    random, holders = Random(1), [0, 1, 2, 3] * 13
    for _ in range(100):
        random.shuffle(holders)
        assert numbered_holders(deals_before(holders)) == holders


def test_each_board_is_one_secure_draw_among_all_deals(monkeypatch):
    asked, answers = [], iter([0, ALL_DEALS - 1])
    monkeypatch.setattr("secrets.randbelow", lambda limit: asked.append(limit) or next(answers))
    first, last = random_deals(2)
    assert asked == [ALL_DEALS] * 2
    assert str(first) == "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    assert last.hands == first.hands[::-1]
