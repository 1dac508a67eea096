import pytest

from scoring.bridge.movements.catalogue import Spec, build, with_half_table
from scoring.bridge.movements.offers import describe, offers
from scoring.bridge.movements.validation import validate
from scoring.bridge.refusal import Refusal


@pytest.mark.parametrize("pairs", range(3, 61))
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
        (6, 25, Spec("howell", 3, 5, 5)),
        (8, 21, Spec("howell", 4, 7, 3)),
        (10, 27, Spec("howell", 5, 9, 3)),
        (11, 22, Spec("howell", 6, 11, 2)),
        (16, 24, Spec("relay", 8, 8, 3)),
        (18, 27, Spec("mitchell", 9, 9, 3)),
        (26, 26, Spec("mitchell", 13, 13, 2)),
        (28, 26, Spec("skip", 14, 13, 2)),
        (40, 26, Spec("web", 20, 13, 2)),
    ],
)
def test_the_usual_movement_comes_first(pairs, boards, usual):
    assert offers(pairs, boards)[0].spec == usual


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
        (build(Spec("mitchell", 13, arrow_switch=2)), "Arrow switch in rounds 12 and 13."),
        (build(Spec("mitchell", 7)), "Perfectly fair within each direction"),
        (build(Spec("mitchell", 7, arrow_switch=2)), "Uneven: balance 3.31, or 0.47 a round"),
        (with_half_table(build(Spec("howell", 6))), "Every pair sits out 1 round of 2 boards."),
        (with_half_table(build(Spec("howell", 2))), "no second result to compare on any board"),
    ],
)
def test_plain_words(movement, point):
    assert point in " ".join(describe(movement))
