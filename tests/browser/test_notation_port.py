"""The script's parser must say what the server's says, word for word."""

import json
import random

from django.templatetags.static import static

from scoring.bridge.contracts import ALL_CONTRACTS
from scoring.bridge.notation import Question, read, write
from scoring.bridge.refusal import Refusal
from tests.bridge.typed_lines import QUESTIONS, READINGS, REFUSALS, on

PARTS = [
    ["", "", "3N", "3nt", "4S", "1c", "7♥", "2 d", "6Sx", "1N**", "8S", "a", "np"],
    ["", "", "", "", "+1", "-", "=", "9"],
    ["N", "s", "E", "w", "by N", ""],
    ["", "", "+", "-", "=", "+2", "-3", "4", "7", "10", "14", "-10", "6040", "+-"],
    ["", "", "", " DA", " 10♠", " 5h", " c1"],
    ["", "", "", " 140", " -50", " 100-", " +420", " 9000", " 00"],
    ["", "", "", "", "!"],
]
ABOVE = ["", "430", "3NT+1 N DA", "4Sx-1 E", "2S= N +140!", "P", "NP", "A6040"]
IN_BROWSER = """async ([address, cases]) => {
    const { read } = await import(address);
    return JSON.stringify(JSON.parse(cases).map(([typed, context]) => {
        const { refusal, question, choices, text, score, ditto } = read(typed, context);
        if (refusal) return refusal;
        return question ? [question, choices.map(Object.values)] : [text, score ?? null, !!ditto];
    }));
}"""


def generated():
    chance = random.Random(77)
    texts = [
        chance.choice(["", " "]).join(chance.choice(part) for part in PARTS) for _ in range(4000)
    ]
    texts += ["".join(chance.choices('01345NSHDXAP+-= !"', k=n % 6)) for n in range(3000)]
    texts += [f"{chance.choice('+-')}{figure}" for figure in range(0, 2400, 10)]
    texts += [f"{c}{chance.choice('NESW')}{tricks}" for c in ALL_CONTRACTS for tricks in range(14)]
    texts += [letter * length for letter in "AZ" for length in (129, 130, 5000)]
    for text in texts:
        context = on(
            chance.randint(1, 4),
            above=chance.choice(ABOVE),
            last_zero=chance.random() < 0.3,
            trick_notation=chance.choice(["ask", "total", "making"]),
        )
        yield text, context


def on_server(typed, context):
    try:
        answer = read(typed, context)
    except Refusal as refusal:
        return str(refusal)
    if isinstance(answer, Question):
        return [answer.words, [list(choice) for choice in answer.choices]]
    return [write(answer, context.vulnerability), answer.result.score, answer.ditto]


def for_script(context):
    switches = {"lastZero": context.last_zero, "trickNotation": context.trick_notation}
    return vars(context) | switches


def test_both_parsers_agree(new_page):
    cases = [case[:2] for case in READINGS + QUESTIONS + REFUSALS] + list(generated())
    page = new_page()
    page.goto("/login/")
    sent = json.dumps([(typed, for_script(context)) for typed, context in cases])
    answers = json.loads(page.evaluate(IN_BROWSER, [static("js/entry/notation.js"), sent]))
    for case, answer in zip(cases, answers, strict=True):
        assert answer == on_server(*case), case
