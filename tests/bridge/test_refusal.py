import pytest

from scoring.bridge.refusal import Refusal


def test_a_long_quotation_is_cut_short_and_the_cause_is_kept():
    assert str(Refusal(f"“{'9' * 64_000}” is not a score.")) == f"“{'9' * 60}…” is not a score."


def test_the_longest_name_is_quoted_whole():
    message = f"“{'n' * 120}” is already in pair 3."
    assert str(Refusal(message)) == message


@pytest.mark.parametrize("typed", ["x" * 64_000, "“" * 64_000, "”x“" * 20_000])
def test_no_input_makes_a_long_message(typed):
    message = str(Refusal(f"Line 3: {typed} is not a pair."))
    assert len(message) <= 2_000
    assert message.startswith("Line 3: ")
    assert message.endswith(" is not a pair.")
