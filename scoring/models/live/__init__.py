"""Scoring at the table.

These records are no part of a snapshot, and an undo leaves them alone. So they hold the letters and
numbers of sections, tables, rounds and boards, and never a foreign key to one.
"""
