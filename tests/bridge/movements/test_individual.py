from collections import Counter
from itertools import combinations

import pytest

from scoring.bridge.movements.individual.balance import individual_balance
from scoring.bridge.movements.individual.catalogue import build_individual, recommend_individual
from scoring.bridge.movements.individual.search import search
from scoring.bridge.movements.individual.seating import GuideRow, Individual, PlayerSeating
from scoring.bridge.movements.individual.starts import LENGTHS, stored_start
from scoring.bridge.movements.individual.validation import validate_individual
from scoring.bridge.movements.validation import validate
from scoring.bridge.partnerships import Partnerships
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Seat


def plain(players, rounds=None):
    """Round, table, North, South, East, West and set."""
    return [(*row[:6], *row.boards) for row in build_individual(players, rounds, 1).seatings]


def partnerships(rows):
    return Counter(frozenset(two) for row in rows for two in (row[2:4], row[4:6]))


def typed(players, *rows):
    return Individual("Ours", players, tuple(PlayerSeating(*row[:6], row[6:]) for row in rows))


@pytest.mark.parametrize("players", [*range(8, 29), 44, 52])
def test_every_size_keeps_the_rules_at_every_length(players):
    everyone, tables = range(1, players + 1), players // 4
    for rounds in range(1, max(LENGTHS.get(players, [tables])) + 1):
        rows = plain(players, rounds)
        seats = [(row[0], player) for row in rows for player in row[2:6]]
        assert len(set(seats)) == len(seats) == 4 * tables * rounds
        assert {player for _, player in seats} <= set(everyone)
        assert len({(row[6], player) for row in rows for player in row[2:6]}) == len(seats)
        assert max(partnerships(rows).values()) == 1
        played = Counter(player for _, player in seats)
        assert max(played.values()) - min(played[player] for player in everyone) <= 1


@pytest.mark.parametrize("players", range(8, 29))
def test_the_usual_length_fits_an_evening_and_every_table_plays_every_set(players):
    rows = plain(players)
    rounds = rows[-1][0]
    assert 5 <= rounds <= 15
    assert Counter(row[6] for row in rows) == dict.fromkeys(range(1, rounds + 1), players // 4)


@pytest.mark.parametrize("players", range(10, 29))
def test_from_ten_players_no_boards_are_shared(players):
    for rounds in LENGTHS[players]:
        rows = plain(players, rounds)
        assert len({(row[0], row[6]) for row in rows}) == len(rows)


@pytest.mark.parametrize(
    ("players", "first", "opposed", "same_way"),
    [
        (8, [(8, 1, 5, 7, 1), (2, 6, 4, 3, 1)], (2, 2), 3),
        (12, [(10, 2, 8, 6, 1), (12, 1, 4, 5, 2), (7, 11, 3, 9, 3)], (0, 4), 5),
        (13, [(2, 6, 9, 11, 1), (7, 10, 8, 13, 4), (3, 4, 5, 12, 5)], (2, 2), 5),
        (
            16,
            [(16, 1, 15, 12, 1), (6, 7, 9, 11, 3), (4, 8, 14, 5, 7), (13, 3, 10, 2, 8)],
            (1, 3),
            7,
        ),
    ],
)
def test_the_standard_movements_have_their_known_figures(players, first, opposed, same_way):
    rows, twos = plain(players), list(map(frozenset, combinations(range(1, players + 1), 2)))
    assert [row[2:] for row in rows if row[0] == 1] == first
    assert partnerships(rows) == dict.fromkeys(twos, 1)
    against = Counter(frozenset((a, b)) for row in rows for a in row[2:4] for b in row[4:6])
    assert (min(against[two] for two in twos), max(against.values())) == opposed
    ways = {player: set() for player in range(1, players + 1)}
    for row in rows:
        for seat, player in enumerate(row[2:6]):
            ways[player].add((row[6], seat // 2))
    assert {len(ways[one] & ways[other]) for one, other in twos} == {same_way}


def test_twenty_players_play_a_rainbow():
    assert (2, 1, 1, 10, 14, 18, 2) in plain(20)


def test_the_stored_starts_are_what_the_search_finds():
    assert search(11, 11) == stored_start(11, 11)


def test_balance():
    assert individual_balance(build_individual(8)) == individual_balance(build_individual(13)) == 0
    # On one set, 16 twos have +1 (8 opposed, 8 the same way), and the other 12 have -1.
    one_set = typed(8, (1, 1, 1, 2, 3, 4, 1), (1, 2, 5, 6, 7, 8, 1))
    assert individual_balance(one_set) == pytest.approx((1 - (4 / 28) ** 2) ** 0.5)


def test_a_guide_has_every_round():
    guide = build_individual(13).guide(2)
    assert guide[:3] == [
        GuideRow(1, 1, Seat.NORTH, 6, (1, 2)),
        GuideRow(2),
        GuideRow(3, 2, Seat.WEST, 10, (11, 12)),
    ]
    assert len(guide) == 13


def test_as_meetings_of_pairs_it_is_a_valid_movement_that_knows_its_players():
    pairs = Partnerships()
    movement = build_individual(12).as_pairs(pairs)
    assert validate(movement).errors == []
    players = {pair.key: [key.number for key in pair.plays_for] for pair in pairs.pairs()}
    first = movement.seatings[0]
    assert (players[first.ns], players[first.ew]) == ([10, 2], [8, 6])


@pytest.mark.parametrize(
    ("second", "error"),
    [
        ((1, 2, 4, 5, 6, 7, 2), "Round 1, table 2: player 4 already has a seat in this round."),
        ((2, 1, 5, 5, 6, 7, 2), "Round 2, table 1: player 5 already has a seat in this round."),
        ((2, 1, 4, 5, 6, 7, 1), "Round 2, table 1: player 4 has already played board 1."),
        ((1, 1, 5, 6, 7, 8, 2), "Round 1, table 1: the table is used more than once."),
        ((1, 2, 5, 6, 7, 9, 2), "Round 1, table 2: players run from 1 to 8, not 9."),
        ((1, 2, 5, 6, 7, 8), "Round 1, table 2: there are no boards."),
        ((1, 2, 5, 6, 7, 8, 2, 2), "Round 1, table 2: board 2 would be played twice."),
    ],
)
def test_errors(second, error):
    assert validate_individual(typed(8, (1, 1, 1, 2, 3, 4, 1), second)).errors == [error]


def test_repeat_partners_and_uneven_sit_outs_are_reported_but_allowed():
    report = validate_individual(typed(6, (1, 1, 1, 2, 3, 4, 1), (2, 1, 3, 5, 2, 1, 2)))
    assert report.errors == []
    assert report.repeat_partners == [((1, 2), (1, 2))]
    assert report.sit_outs == {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 2}
    assert report.uneven_sit_outs


def test_shared_boards_are_reported():
    shares = validate_individual(build_individual(8)).shared_boards
    assert shares[0].words == "In round 1, tables 1 and 2 share boards 1 and 2."


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ((7,), "8 to 28 players, not 7"),
        ((29,), "8 to 28 players, not 29"),
        ((36,), "8 to 28 players, not 36"),
        ((8, 8), "from 1 to 7 rounds, not 8"),
        ((8, 0), "from 1 to 7 rounds, not 0"),
        ((8, 7, 0), "from 1 to 200 boards"),
        ((16, 15, 14), "Play 13 a round or fewer"),
    ],
)
def test_refusals(asked, words):
    with pytest.raises(Refusal, match=words):
        build_individual(*asked)


@pytest.mark.parametrize("players", range(8, 29))
def test_every_size_has_an_evening_of_about_24_boards(players):
    rounds, boards_per_round = recommend_individual(players, 24)
    assert 20 <= len(build_individual(players, rounds, boards_per_round).boards) <= 28
