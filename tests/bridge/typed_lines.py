"""What scorers type, and what it must mean. Both parsers are held to these tables."""

from scoring.bridge.notation import Context
from scoring.bridge.seats import vulnerability_of


def on(board=1, **switches):
    """Nobody is vulnerable on board 1, North-South on 2, East-West on 3, and both on 4."""
    return Context(board, vulnerability_of(board), **switches)


# Typed, where, the canonical text, the score.
READINGS = [
    ("430", on(), "430", 430),
    ("-50", on(), "-50", -50),
    ("50-", on(), "-50", -50),
    (" − 50 ", on(), "-50", -50),
    ("43", on(last_zero=True), "430", 430),
    ("5-", on(last_zero=True), "-50", -50),
    ("50", on(last_zero=True), "500", 500),
    ("420!", on(4, last_zero=True), "420!", 420),
    ("", on(above="430", last_zero=True), "430", 430),
    ('"', on(above="3NT+1 N DA"), "3NT+1 N", 430),
    ("", on(4, above="420!"), "420!", 420),
    ("", on(above="A6040"), "A6040", None),
    ("3NN10", on(), "3NT+1 N", 430),
    ("3nt n 10", on(), "3NT+1 N", 430),
    ("3NN+1", on(), "3NT+1 N", 430),
    ("3NN+", on(), "3NT+1 N", 430),
    ("3NT+1 by N", on(), "3NT+1 N", 430),
    ("3NS-", on(), "3NT-1 S", -50),
    ("4SS", on(), "4S= S", 420),
    ("4SS=", on(2), "4S= S", 620),
    ("4HxW-2", on(), "4Hx-2 W", 300),
    ("4♥️x w -2", on(3), "4Hx-2 W", 500),
    ("1nxxe", on(), "1NTxx= E", -560),
    ("4S-1 S DA", on(), "4S-1 S DA", -50),
    ("4♠-1 s A♦", on(), "4S-1 S DA", -50),
    ("4SN 10S", on(), "4S= N ST", 420),
    ("4SN+ 5D", on(), "4S+1 N D5", 450),
    ("S+", on(above="3NT= N"), "3NT+1 S", 430),
    ("N9", on(above="4Sx= S HK"), "4Sx-1 N", -100),
    ("4S N 3", on(), "4S-7 N", -350),
    ("4S N 4", on(trick_notation="making"), "4S= N", 420),
    ("4S N 4", on(trick_notation="total"), "4S-6 N", -300),
    ("4S N 9", on(trick_notation="making"), "4S-1 N", -50),
    ("2S E 8 110", on(), "2S= E", -110),
    ("2S N 8 140!", on(), "2S= N +140!", 140),
    ("p", on(), "P", 0),
    ("0", on(), "P", 0),
    ("np", on(above="3NT= N"), "NP", None),
    ("a", on(), "A", None),
    ("a+-", on(), "A6040", None),
    ("A-/A+", on(), "A4060", None),
    ("a6060", on(), "A6060", None),
    ("a10000", on(), "A10000", None),
]

# Typed, where, words of the question, what each key stands for.
QUESTIONS = [
    (
        "420",
        on(4),
        "420 can't be scored on board 4, where both sides are vulnerable. 620?",
        {"Y": "620", "K": "420!"},
    ),
    ("50-", on(2), "by EW on board 2", {"Y": "-100", "O": "50", "K": "-50!"}),
    ("43", on(), "430?", {"Y": "430", "K": "43!"}),
    ("100", on(last_zero=True), "100 means 1000", {"Y": "1000", "K": "100"}),
    ("143", on(4, last_zero=True), "143 means 1430", {"Y": "1430"}),
    ("980", on(last_zero=True), "too high", {"Y": "980"}),
    ("4S N 4", on(), "making 4", {"T": "4S-6 N", "M": "4S= N"}),
    ("1NN7 DA", on(), "making 7", {"T": "1NT= N DA", "M": "1NT+6 N DA"}),
    ("2S N 8 140", on(), "makes NS 110, not NS 140", {"Y": "2S= N", "K": "2S= N +140!"}),
    ("2S E 8 140", on(), "makes EW 110, not EW 140", {"Y": "2S= E", "K": "2S= E -140!"}),
]

# Typed, where, words of the refusal.
REFUSALS = [
    ("", on(), "no result on the line above"),
    ("4S", on(), "no declarer"),
    ("3N", on(above="4S= N"), "no declarer"),
    ("4S-1 DA", on(), "no declarer"),
    ("S+", on(above="430"), "no contract on the line above"),
    ("4SN+4", on(), "14 tricks"),
    ("1CN-8", on(), "-1 tricks"),
    ("4S+1 N+1", on(), "not a result"),
    ("8SN", on(), "not a result"),
    ("-50-", on(), "not a result"),
    ("9000", on(), "highest score"),
    ("a+", on(), "Give both sides"),
]
