"""Movements for individuals, in which partners change every round."""
