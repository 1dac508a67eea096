"""The kinds of event: a file for each member of `rules.Event`."""
