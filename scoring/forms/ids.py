def sent_number(text: str) -> int:
    """An id or a count that a button sent. Anything else is 0, which is no row's id."""
    return int(text) if text.isdecimal() and len(text) < 19 else 0
