"""What lets other requests run while a large file is read must change nothing else."""

import gc
import sys

import pytest

from scoring.actions.batch.giving_way import giving_way
from scoring.bridge.refusal import Refusal
from scoring.formats.text import decode_text


def test_the_interpreter_is_as_it_was_after_imports_that_overlap():
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    first, second = giving_way(), giving_way()
    first.__enter__()
    second.__enter__()
    first.__exit__(None, None, None)
    assert gc.get_threshold() != thresholds
    second.__exit__(None, None, None)
    assert gc.get_threshold() == thresholds
    assert sys.getswitchinterval() == pytest.approx(interval, abs=2e-6)  # whole microseconds


@pytest.mark.parametrize("indent", range(7))
def test_no_accent_or_line_ending_is_split_between_pieces_of_a_long_text(indent):
    text = " " * indent + "Zoe\u0308\r\r\n" * 9_000
    assert decode_text(text.encode()) == " " * indent + "Zoë\n" * 9_000


def test_a_control_character_far_into_a_text_is_found():
    with pytest.raises(Refusal, match="Line 9001: There is a control character"):
        decode_text(b"1,2,3,420\n" * 9_000 + b"1,\x02,3")
