import re
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_QUOTE = 130  # a little over the longest name
LONGEST_MESSAGE = 2_000

_LONG_QUOTE = re.compile(f"“([^“”]{{60}})[^“”]{{{LONGEST_QUOTE - 60},}}”")


class Refusal(ValueError):
    """Input that cannot be accepted. The message names the cause, in words for whoever gave it."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(clipped(arg) if isinstance(arg, str) else arg for arg in args))


def clipped(message: str) -> str:
    """A message quotes its input, which may be a whole file. The cause is at one end or other."""
    message = _LONG_QUOTE.sub(r"“\1…”", message)
    if len(message) <= LONGEST_MESSAGE:
        return message
    half = LONGEST_MESSAGE // 2 - 1
    return f"{message[:half]}…{message[-half:]}"


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Puts a place, such as a file or a line, in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from refusal
