"""What a Swiss adds to its matches: the draw, and byes."""
