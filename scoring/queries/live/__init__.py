"""Reads for scoring at the table."""
