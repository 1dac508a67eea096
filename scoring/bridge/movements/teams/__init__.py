"""Movements for teams of four."""
