from scoring.bridge.movements.catalogue import Spec, build, with_half_table
from scoring.bridge.movements.table_cards import CardLine, table_cards
from scoring.bridge.seats import Side


def test_a_card_leads_into_the_arrow_switch():
    *_, fourth, fifth = table_cards(build(Spec("mitchell", 5, None, 2, 1)))[0].lines
    assert fourth == CardLine(4, "1", "3", "7–8", "Stay, as EW", "Table 2 NS")
    assert fifth == CardLine(5, "2EW", "1NS", "9–10", note="Arrow switch", switched=True)


def test_a_switch_is_marked_when_east_west_count_on():
    card = table_cards(build(Spec("mitchell", 5, None, 2, 1)).numbered_on())[2]
    assert [line.switched for line in card.lines] == [False] * 4 + [True]


def test_east_west_skip_after_half_the_rounds():
    card = table_cards(build(Spec("skip", 6)))[0]
    moves = ["Table 2 EW", "Table 2 EW", "Table 3 EW", "Table 2 EW", ""]
    assert [line.ew_next for line in card.lines] == moves


def test_a_sit_out_is_on_both_cards():
    cards = table_cards(with_half_table(build(Spec("mitchell", 5)), Side.NS, 5))
    assert cards[3].lines[0].ew_next == "Sit out, then 1 EW"
    assert cards[4].lines[1] == CardLine(2, "", "4", "1–2", "", "Table 1 EW", "Sit out")


def test_sharing_is_noted_unless_there_is_a_second_copy():
    assert table_cards(build(Spec("relay", 6)))[0].lines[0].note == "Share with table 6"
    assert not any(card.has_notes for card in table_cards(build(Spec("web", 14, 9))))


def test_a_sit_outs_card_has_the_boards_that_start_there():
    cards = table_cards(with_half_table(build(Spec("mitchell", 5, None, 2)), Side.NS, 5))
    assert cards[4].lines[0].boards == "9–10"


def test_an_even_hesitation_shares_and_hesitates_at_the_last_table():
    line = table_cards(build(Spec("hesitation", 6)))[-1].lines[0]
    assert (line.ns_next, line.ew_next) == ("Table 1 EW", "Stay, as NS")
    assert line.note == "Share with table 1"


def test_an_odd_web_shares_nothing():
    assert not any(card.has_notes for card in table_cards(build(Spec("web", 15))))


def test_a_web_shares_within_a_copy_and_never_across_the_room():
    # Each half of 14 tables has 13 sets, so only its two end tables meet on one.
    cards = table_cards(build(Spec("web", 28, 13)))
    notes = {(card.table, line.note) for card in cards for line in card.lines if line.note}
    assert notes == {
        (table, f"Share with table {other}")
        for table, other in ((1, 14), (14, 1), (15, 28), (28, 15))
    }
