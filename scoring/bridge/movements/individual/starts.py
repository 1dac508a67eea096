"""First rounds, from which the rest of an individual follows.

With R rounds the players form rings of R: 1 to R, R+1 to 2R and so on. Each round adds 1 to every
set and to every player, wrapping within the ring. Players left over from the rings stay put.
"""

import json
from functools import cache
from pathlib import Path

STARTS_FILE = Path(__file__).with_name("starts.json")

# Table by table: North, South, East, West, and the set of boards counting from 0.
Start = list[tuple[int, ...]]

# By players and rounds. In these, everyone partners everyone once.
STANDARD: dict[tuple[int, int], Start] = {
    (8, 7): [(8, 1, 5, 7, 0), (2, 6, 4, 3, 0)],
    (12, 11): [(10, 2, 8, 6, 0), (12, 1, 4, 5, 1), (7, 11, 3, 9, 2)],
    (13, 13): [(2, 6, 9, 11, 0), (7, 10, 8, 13, 3), (3, 4, 5, 12, 4)],
    (16, 15): [(16, 1, 15, 12, 0), (6, 7, 9, 11, 2), (4, 8, 14, 5, 6), (13, 3, 10, 2, 7)],
}

# The rounds that each size has a whole movement for, the usual one first. These are the lengths
# that leave few players stationary and share the sit-outs evenly.
LENGTHS: dict[int, tuple[int, ...]] = {
    8: (7,),
    9: (9,),
    10: (10,),
    11: (11,),
    12: (11,),
    13: (13, 6),
    14: (14, 7),
    15: (15, 5),
    16: (15, 8, 13),
    17: (8, 14, 17),
    18: (9, 6, 18),
    19: (6, 19),
    20: (5, 9, 19),
    21: (7, 10, 21),
    22: (11, 7, 22),
    23: (7, 23),
    24: (12, 8, 23),
    25: (12, 8, 25),
    26: (13, 8, 26),
    27: (9, 8, 27),
    28: (7, 9, 13, 27),
}


def is_rainbow(players: int, rounds: int) -> bool:
    """A prime number of full tables, from 5, and a round for each."""
    return players == 4 * rounds and rounds >= 5 and all(rounds % by for by in range(2, rounds))


def moved(player: int, steps: int, players: int, rounds: int) -> int:
    """Who has this player's seat so many rounds later."""
    ring, place = divmod(player - 1, rounds)
    return player if ring == players // rounds else ring * rounds + (place + steps) % rounds + 1


def stored_start(players: int, rounds: int) -> Start:
    return STANDARD.get((players, rounds)) or _found_starts()[f"{players}x{rounds}"]


@cache
def _found_starts() -> dict[str, Start]:
    stored = json.loads(STARTS_FILE.read_text(encoding="utf-8"))
    return {size: [tuple(table) for table in start] for size, start in stored.items()}
