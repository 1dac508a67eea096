"""The program that the double-dummy solver runs in: a deal in on each line, its table out.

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
    from endplay.dds import calc_dd_table
    from endplay.types import Deal, Denom, Player

    print("ready", flush=True)
    for hands in sys.stdin:
        table = calc_dd_table(Deal(hands.strip()))
        tricks = (table[strain, seat] for seat in Player for strain in Denom.bidorder())
        print("".join(f"{count:x}" for count in tricks), flush=True)


if __name__ == "__main__":
    main()
