"""Input for scoring at the table."""
