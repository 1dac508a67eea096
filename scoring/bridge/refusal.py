class Refusal(ValueError):
    """Input that cannot be accepted. The message names the cause, in words for whoever gave it."""
