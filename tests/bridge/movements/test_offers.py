from collections import Counter

import pytest

from scoring.bridge.movements.balance import fairness
from scoring.bridge.movements.catalogue import Spec, build, with_half_table
from scoring.bridge.movements.offers import describe, offers
from scoring.bridge.movements.validation import validate
from scoring.bridge.refusal import Refusal


def least_share(movement):
    """Of the boards in use, counted from the tables at which two pairs sit."""
    rows = [row for row in movement.seatings if movement.missing not in (row.ns, row.ew)]
    played = Counter(key for row in rows for key in (row.ns, row.ew) for _ in row.boards)
    return min(played.values()) / len({board for row in rows for board in row.boards})


@pytest.fixture(scope="module", params=range(3, 61))
def pairs(request):
    """One size's tests run together, while its movements are still remembered."""
    return request.param


def test_every_size_has_about_24_boards_with_most_in_common(pairs):
    shares = [least_share(o.movement) for o in offers(pairs, 24) if 22 <= o.length <= 26]
    # Of three pairs, one always sits out.
    assert max(shares) >= (0.7 if pairs > 3 else 2 / 3)


def test_the_recommendation_is_an_evening_with_most_in_common(pairs):
    first = offers(pairs, 24)[0]
    assert 21 <= first.length <= 28
    assert least_share(first.movement) >= (0.7 if pairs > 3 else 2 / 3)


def test_a_club_with_one_copy_is_never_told_to_use_more(pairs):
    first = offers(pairs, 24, copies=1)[0]
    assert first.movement.copies == 1
    assert first.length <= 28
    assert least_share(first.movement) >= 0.7 or pairs not in range(4, 37)


@pytest.mark.parametrize("winners", [1, 2])
def test_the_clubs_wish_for_winners_comes_first(pairs, winners):
    assert offers(pairs, 24, winners)[0].movement.winners == (winners if pairs > 4 else 1)


def test_every_offer_is_sound_and_can_be_built_again(pairs):
    for boards in (24, (1, 12, 18, 27, 36, 200, 21)[pairs % 7])[pairs > 24 :]:
        listed = offers(pairs, boards)
        assert 1 <= len({offer.title for offer in listed}) == len(listed) <= 5
        assert {offer.movement.winners for offer in listed} == ({1, 2} if pairs > 4 else {1})
        for offer in listed:
            report = validate(offer.movement)
            assert (report.errors, report.repeat_meetings) == ([], [])
            assert len(offer.movement.pairs) == pairs
            again = build(offer.spec)
            if pairs % 2:
                again = with_half_table(again, offer.half_table, offer.half_table_at)
            assert again == offer.movement


@pytest.mark.parametrize(
    ("pairs", "boards", "usual"),
    [
        (6, 10, Spec("howell", 3, 5, 2)),
        (6, 25, Spec("howell", 3, 5, 5)),
        (8, 21, Spec("howell", 4, 7, 3)),
        (10, 27, Spec("howell", 5, 9, 3)),
        (11, 22, Spec("howell", 6, 11, 2)),
        (16, 24, Spec("relay", 8, 8, 3)),
        (18, 27, Spec("mitchell", 9, 9, 3)),
        (26, 26, Spec("mitchell", 13, 13, 2)),
        (28, 26, Spec("skip", 14, 13, 2)),
        (40, 26, Spec("web", 20, 13, 2)),
        (42, 26, Spec("web", 21, 13, 2)),
    ],
)
def test_the_usual_movement_comes_first(pairs, boards, usual):
    assert offers(pairs, boards)[0].spec == usual


@pytest.mark.parametrize(("copies", "kind"), [(None, "mitchell"), (2, "mitchell"), (3, "web")])
def test_fifteen_tables_play_a_web_only_with_three_copies(copies, kind):
    assert offers(30, 26, copies=copies)[0].spec.kind == kind


@pytest.mark.parametrize("boards", [8, 9, 10, 11, 12])
@pytest.mark.parametrize("come", [5, 6])
def test_a_short_game_at_three_tables_lists_the_full_howell(come, boards):
    assert Spec("howell", 3, 5, 2) in [offer.spec for offer in offers(come, boards)]


@pytest.mark.parametrize(("wish", "words"), [({"winners": 3}, "not 3"), ({"copies": 0}, "not 0")])
def test_an_impossible_wish(wish, words):
    with pytest.raises(Refusal, match=words):
        offers(12, 24, **wish)


@pytest.mark.parametrize(
    ("spec", "out_of_100"),
    [
        # In one list, 7 tables' sums have a mean of 7 × 42 / 91. The sds are the published ones.
        (Spec("mitchell", 7, arrow_switch=1), 90),  # 3.2308² / (3.2308² + 1.0491²)
        (Spec("mitchell", 7, arrow_switch=2), 48),  # 3.2308² / (3.2308² + 3.3086²)
        (Spec("mitchell", 7), 100),
        (Spec("howell", 6), 100),
    ],
)
def test_fairness(spec, out_of_100):
    assert fairness(build(spec)) == out_of_100


@pytest.mark.parametrize(("pairs", "boards"), [(2, 24), (61, 24), (12, 0), (12, 201)])
def test_out_of_range(pairs, boards):
    with pytest.raises(Refusal, match=r"\d to \d"):
        offers(pairs, boards)


@pytest.mark.parametrize(
    ("movement", "point"),
    [
        (build(Spec("skip", 8, 7, 3)), "Each pair plays 21 boards of the 24 in play."),
        (build(Spec("relay", 8)), "Tables 1 and 8 share boards."),
        (build(Spec("web", 16)), "It needs two copies of the boards."),
        (build(Spec("web", 15)), "It needs three copies of the boards."),
        (build(Spec("hesitation", 8)), "Tables 1 and 8 share boards."),
        (build(Spec("mitchell", 13, arrow_switch=2)), "Arrow switch in rounds 12 and 13."),
        (build(Spec("mitchell", 7)), "Perfectly fair within each direction"),
        (build(Spec("mitchell", 7, arrow_switch=2)), "Uneven: balance 3.31, or 0.47 a round"),
        (with_half_table(build(Spec("howell", 6))), "Every pair sits out 1 round of 2 boards."),
        (with_half_table(build(Spec("howell", 2))), "no second result to compare on any board"),
    ],
)
def test_plain_words(movement, point):
    assert point in " ".join(describe(movement))
