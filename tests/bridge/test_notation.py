import pytest

from scoring.bridge.contracts import ALL_CONTRACTS
from scoring.bridge.notation import Question, Reading, read, write
from scoring.bridge.refusal import Refusal
from scoring.bridge.seats import Seat
from scoring.bridge.table_result import TableResult
from tests.bridge.typed_lines import QUESTIONS, READINGS, REFUSALS, on


@pytest.mark.parametrize(("typed", "context", "text", "score"), READINGS)
def test_reading(typed, context, text, score):
    reading = read(typed, context)
    assert (write(reading, context.vulnerability), reading.result.score) == (text, score)
    assert reading.ditto == (typed in ("", '"'))
    assert read(text, on(context.board))[:2] == reading[:2]


@pytest.mark.parametrize(("typed", "context", "words", "choices"), QUESTIONS)
def test_question(typed, context, words, choices):
    question = read(typed, context)
    assert isinstance(question, Question)
    assert words in question.words
    assert {choice.key: choice.text for choice in question.choices} == choices
    for choice in question.choices:
        assert isinstance(read(choice.text, on(context.board)), Reading)


@pytest.mark.parametrize(("typed", "context", "words"), REFUSALS)
def test_refusal(typed, context, words):
    with pytest.raises(Refusal, match=words):
        read(typed, context)


def test_every_result_is_read_back_from_its_canonical_text():
    context = on(2, last_zero=True, trick_notation="making")
    for contract in ALL_CONTRACTS:
        for seat in Seat:
            for tricks in range(14):
                result = TableResult.of_contract(contract, seat, tricks, context.vulnerability)
                assert read(write(Reading(result), context.vulnerability), context).result == result
