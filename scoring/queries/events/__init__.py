"""Reads that only teams, Swiss and individual events need."""
