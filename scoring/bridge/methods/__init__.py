"""The ways to compare the results on a board: a file for each member of `rules.Method`."""
