"""Made-up nights, as traveller tables."""

import random

HEADINGS = "date,title,board,ns,ew,score,ns names,ew names"
SCORES = [420, 450, 170, 140, -50, -100, 110, 400, 430, 460, -110, -140]
SURNAMES = "Alder Birch Cedar Damson Elm Fir Gorse Hazel Ivy Juniper Kale Larch".split()  # noqa: SIM905


def names_of(pair):
    return f"Ada {SURNAMES[pair - 1]} & Finn {SURNAMES[pair + 5]}"


def night(date="2025-03-10", *, seed=0, title="Monday Pairs", boards=8, named=True, changes=None):
    """Pairs 1 to 3 play 4 to 6. `changes` has a score, or None for no line, by (board, NS)."""
    chance, lines = random.Random(seed), [HEADINGS]
    for board in range(1, boards + 1):
        for ns in (1, 2, 3):
            ew = 4 + (ns + board) % 3
            score = (changes or {}).get((board, ns), chance.choice(SCORES))
            names = f"{names_of(ns)},{names_of(ew)}" if named and board == 1 else ","
            if score is not None:
                lines.append(f"{date},{title},{board},{ns},{ew},{score},{names}")
    return "\n".join(lines) + "\n"


def score_at(session, board, ns):
    return session.rows.get(board__number=board, ns__number=ns).score
