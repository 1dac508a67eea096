"""Portable Bridge Notation, for results and for hand records."""

from scoring.formats.pbn.reader import read
from scoring.formats.pbn.syntax import recognises
from scoring.formats.pbn.writer import write

__all__ = ["read", "recognises", "write"]
