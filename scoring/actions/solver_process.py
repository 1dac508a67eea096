"""The program that the double-dummy solver runs in: a deal in on each line, its table out.

Given the argument `leads`, it answers with `HandRecord.leads` instead.
It is run by its path, and imports nothing of ours. It ends when its input does, so it cannot
outlive the server.
"""

import os
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the server's Ctrl-C reaches here too
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(19)  # before the solver starts its threads, which inherit it
    from endplay.dds import calc_dd_table, solve_board
    from endplay.types import Deal, Denom, Player

    def table(deal: Deal) -> list[int]:
        solved = calc_dd_table(deal)
        return [solved[strain, seat] for seat in Player for strain in Denom.bidorder()]

    def after_leads(deal: Deal) -> list[int]:
        tricks = []
        for declarer in Player:
            for strain in Denom.bidorder():
                deal.first, deal.trump = declarer.lho, strain
                leads = sorted(solve_board(deal), key=lambda led: (led[0].suit, -led[0].rank))
                tricks += [13 - defenders for _, defenders in leads]
        return tricks

    solve = after_leads if "leads" in sys.argv[1:] else table
    print("ready", flush=True)
    for hands in sys.stdin:
        print("".join(f"{count:x}" for count in solve(Deal(hands.strip()))), flush=True)


if __name__ == "__main__":
    main()
