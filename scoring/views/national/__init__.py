"""The national body, and the files that a club sends to it."""
