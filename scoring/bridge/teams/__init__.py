"""Matches between teams: which lines make one, and what each side earns from it."""
