"""The program that values each legal card: an ending in on each line, its figures out.

Like `solver_process.py`, it is run by its path, imports nothing of ours and ends with its input.
"""

import json
import os
import signal
import sys


def tricks_by_card(hands: str, strain: str, leader: str, trick: list[str]) -> dict[str, int]:
    """For the side whose turn it is, this trick included. `hands` lack the cards in `trick`."""
    from endplay.dds import solve_board
    from endplay.types import Deal, Denom, Player

    deal = Deal(hands, first=Player.find(leader), trump=Denom.find(strain))
    for played in trick:
        deal.play(played, from_hand=False)
    return {"SHDC"[card.suit] + card.rank.abbr: tricks for card, tricks in solve_board(deal)}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        os.nice(19)
    for line in sys.stdin:
        print(json.dumps(tricks_by_card(*json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
