"""Portable Bridge Notation, for results and for hand records."""

from scoring.formats.pbn.reader import parts, read
from scoring.formats.pbn.syntax import recognises
from scoring.formats.pbn.writer import write

__all__ = ["parts", "read", "recognises", "write"]
