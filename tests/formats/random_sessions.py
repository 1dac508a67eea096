"""Seeded sessions with everything that a director can do to one."""

import datetime
import random
from dataclasses import replace
from fractions import Fraction

from scoring.bridge.cards import RANKS
from scoring.bridge.contracts import ALL_CONTRACTS
from scoring.bridge.deal import Deal
from scoring.bridge.facts import (
    BoardFacts,
    Line,
    PairFacts,
    PairKey,
    PairLine,
    PairPenalty,
    Person,
    SessionFacts,
)
from scoring.bridge.rules import Rules
from scoring.bridge.rulings import Ruling
from scoring.bridge.seats import SEATS, Side, Vulnerability
from scoring.bridge.table_result import NOT_PLAYED, PASSED_OUT, PENDING, TableResult

NATIONAL_RULES = {"seventy_percent": [True, False], "charge_code": ["", "", "04", "10", "11"]}
NAMES = [
    *("Ada Birch", "Finn Reed", "Zoë Łukasz", "李 明", "Birch, Ada", "Tom & Co", "Mary-Jo O'Neil"),
    *("=SUM(A1:A9)", "+Plus", "-Minus", "@Home", "'t Hart", "'Ace'", "='x'", '="Quoted"', "#N/A"),
    *('Al "Slam" Day', "Back\\slash", "<Max> Hale", "Ann and Bob", "Jo; Lee/Kim", "{Kit} [5%]"),
]
REASONS = ["", "Late", 'Hesitation, "agreed"; Law 16', "=1+1", "Révoque <64> & {more}"]
RULINGS = [
    *("A6040", "A5050", "A4040", "A6060", "A5545", "A100/A0", "NP / A60", "A40 / NP", "NP / NP"),
    *("100% 420", "100% -50", "100% 0", "-50 / 450", "50 / 110", "A60 / -100", "140 / NP"),
    *("40% 430 + 60% -50", "33.5% 620 + 66.5% 0", "25% -100 + 75% 170 / 620"),
]
DECK = [suit + rank for suit in "SHDC" for rank in RANKS]


def random_session(seed):
    dice = random.Random(seed)
    boards = [_board(dice, number) for number in sorted(dice.sample(range(1, 37), 4))]
    keys, lines = [], []
    for section in dice.choice(["A", "A", "AB", "BD"]):
        tables, apart, switches = dice.randint(2, 5), dice.random() < 0.5, dice.random() < 0.4
        ns = [
            PairKey(section, PairLine.NS if apart else PairLine.ALL, n + 1) for n in range(tables)
        ]
        ew = [
            key._replace(line=PairLine.EW) if apart else key._replace(number=key.number + tables)
            for key in ns
        ]
        keys += ns + ew
        if dice.random() < 0.2:
            keys.append(ns[0]._replace(number=40))  # entered, and never played
        for round_, board in enumerate(boards):
            for table in range(tables):
                seated = [ns[table], ew[(table + round_) % tables]]
                if switches and round_ == 3:
                    seated.reverse()
                line = Line(board.number, *seated, _result(dice, board.vulnerability))
                line = line._replace(round=round_ + 1, table=table + 1) if seed % 2 else line
                lines.append(_ruled(dice, line, fouled=round_ == 1 and seed % 3 == 0))
    return SessionFacts(
        tuple(_pair(dice, key) for key in keys),
        tuple(boards),
        tuple(lines),
        _rules(dice),
        dice.choice(["Tuesday Pairs", '=Cup, "final" & <more>', "Coupe d'été; 2"]),
        datetime.date(2025, dice.randint(1, 12), dice.randint(1, 12)),
        tuple(_deal(dice, board.number) for board in boards if seed % 4 == 0),
    )


def _board(dice, number):
    if dice.random() < 0.15:
        return BoardFacts(number, dice.choice(SEATS), dice.choice(list(Vulnerability)))
    return BoardFacts.standard(number)


def _result(dice, vulnerability):
    contract = dice.choice(list(ALL_CONTRACTS))
    tricks = min(13, contract.target + dice.randint(-3, 2))
    played = TableResult.of_contract(
        contract, dice.choice(SEATS), tricks, vulnerability, dice.choice(["", *DECK[::9]])
    )
    mistaken = replace(played, score=played.score + 10)
    others = [TableResult.of_score(played.score), mistaken, PASSED_OUT, NOT_PLAYED, PENDING]
    return dice.choices([played, *others], [12, 4, 1, 1, 1, 1])[0]


def _ruled(dice, line, fouled):
    if dice.random() < 0.2:
        ruling = Ruling.parse(dice.choice(RULINGS))
        line = line._replace(ruling=ruling, ruling_reason=dice.choice(REASONS))
    return line._replace(foul_group=dice.randint(0, 2)) if fouled else line


def _pair(dice, key):
    players = [
        Person(name, dice.choice(["", f"00{dice.randrange(1, 9999)}", f"K{dice.randrange(10**6)}"]))
        for name in dice.sample(NAMES, dice.choice([0, 1, 2, 2, 2]))
    ]
    penalties = [
        PairPenalty(Fraction(dice.choice([20, 25, 50]), 2), Fraction(3), dice.choice(REASONS))
        for _ in range(dice.choices([0, 1, 2], [12, 1, 1])[0])
    ]
    direction = dice.choice([None, None, *Side]) if key.line is PairLine.ALL else None
    return PairFacts(key, tuple(players), direction, dice.random() > 0.1, tuple(penalties))


def _rules(dice):
    values = {}
    for name, default in Rules().as_dict().items():
        if name in NATIONAL_RULES:
            continue
        kind = type(getattr(Rules(), name))
        others = {bool: [False, True], int: [1, 2], float: [2.5], str: ["A/B", "A+B/D"]}
        options = others.get(kind) or list(kind)
        values[name] = dice.choice([default, *options])
    own_dice = random.Random(repr(values))
    values |= {name: own_dice.choice(options) for name, options in NATIONAL_RULES.items()}
    return Rules.from_dict(values)


def _deal(dice, board):
    deck = dice.sample(DECK, 52)
    hands = [
        ".".join("".join(card[1] for card in deck[seat::4] if card[0] == suit) for suit in "SHDC")
        for seat in range(4)
    ]
    tricks = tuple(dice.randint(0, 13) for _ in range(20))
    return Deal.parse(board, "N:" + " ".join(hands), dice.choice([None, tricks]))
