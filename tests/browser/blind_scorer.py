"""A scorer who never looks at the screen, as a list of steps made from the paper and the manual.

The steps are all made before the page opens, so nothing that the page does can shape them.
"""

from dataclasses import dataclass
from random import Random

# Part-scores, which are the same at any vulnerability, and ways to type each.
SPELLINGS = {
    90: ["90", "1NT N", "1ns= HK", "1NT by S"],
    110: ["110", "2SN", "3c s 9", "2H= N TD"],
    120: ["120", "2NN8", "1NT+1 S KC"],
    140: ["140", "2SN+", "3HS"],
    -90: ["-90", "90-", "1NT E"],
    -110: ["-110", "110-", "2HW", "3d e"],
    -130: ["-130", "130-", "3CE+1"],
}
MISREAD = "170"  # a real score, but on no paper
REFUSED = ["4S10", "4Z", "9990", "a7", "3NT", "4SN14"]
QUESTIONED = ["425", "4S N 4", "2S N 8 140"]


@dataclass(frozen=True)
class Line:
    board: int
    ns: int
    ew: int
    score: int


@dataclass(frozen=True)
class Step:
    keys: str
    board: int
    is_held: bool = False  # the page must be asking by the end of these keys


def write_paper(chance: Random, seatings: dict[int, list[tuple[int, int]]]) -> list[list[Line]]:
    paper = []
    for board, pairs in seatings.items():
        scores = [chance.choice(list(SPELLINGS))]
        while len(scores) < len(pairs):
            scores.append(scores[-1] if chance.random() < 0.4 else chance.choice(list(SPELLINGS)))
        paper.append([Line(board, *seat, s) for seat, s in zip(pairs, scores, strict=True)])
    return paper


class BlindScorer:
    def __init__(self, chance: Random, has_movement: bool):
        self.chance, self.has_movement = chance, has_movement
        self.steps = []
        self.board = 0
        self.enter_is_habit = False

    def type_paper(self, paper):
        seated = None
        for lines in paper:
            self.board = lines[0].board
            pairs = [(line.ns, line.ew) for line in lines]
            copies = not self.has_movement and pairs == seated
            seated = pairs
            if copies:
                self.press("c")
            for place in range(len(lines)):
                self.type_line(lines, place, types_pairs=not (self.has_movement or copies))
            if not self.has_movement:
                self.press(self.chance.choice("⏎⏎⇟"))
        return self.steps

    def press(self, keys, is_held=False):
        if self.enter_is_habit and keys.startswith("⏎"):
            keys = "⏎" + keys
        self.enter_is_habit = keys.endswith(("-", '"'))
        self.steps.append(Step(keys, self.board, is_held))

    def result(self, score):
        text = self.chance.choice(SPELLINGS[score])
        return text if text.endswith("-") and self.chance.random() < 0.5 else f"{text}⏎"

    def pairs(self, ns, ew):
        move = self.chance.choice("⏎⏎ ⇥")
        return f"{ns}{move}{ew}{move}"

    def type_line(self, lines, place, types_pairs):
        line, slip = lines[place], self.chance.random()
        if types_pairs and place and slip < 0.15:
            self.press(self.pairs(lines[place - 1].ns, line.ew) + self.result(line.score))
            self.type_on(types_pairs)
            return self.press(f"⎋{line.ns}⏎⏎⏎")
        if types_pairs:
            self.press(self.pairs(line.ns, line.ew))
        if 0.15 <= slip < 0.35:
            self.press(self.chance.choice(REFUSED + QUESTIONED) + "⏎")
            self.type_on(types_pairs)
            return self.press("⎋" + self.result(line.score))
        if 0.35 <= slip < 0.45 and line != lines[-1]:
            self.press(f"{MISREAD}⏎")
            return self.press("↑" + "⏎⏎" * types_pairs + self.result(line.score))
        if 0.45 <= slip < 0.55:
            self.press("7⌫")
        if place and lines[place - 1].score == line.score:
            return self.press(self.chance.choice('⏎⏎"'))
        whole = self.result(line.score)
        cut = self.chance.randrange(len(whole.rstrip("⏎")))
        if cut:
            self.press(whole[:cut])
        return self.press(whole[cut:])

    def type_on(self, types_pairs):
        """A line or two more go by before the scorer hears the sound."""
        keys = "".join(
            self.pairs(9, 10) * types_pairs
            + self.chance.choice(["", "", "6⌫"])
            + self.result(self.chance.choice(list(SPELLINGS)))
            + self.chance.choice(["", "⏎"])
            for _ in range(self.chance.randint(1, 2))
        )
        self.press(keys, is_held=True)
