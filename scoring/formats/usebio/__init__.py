"""USEBIO, the XML in which scoring programs send results to national bodies."""

from scoring.formats.usebio.document import recognises
from scoring.formats.usebio.reader import parts, read
from scoring.formats.usebio.writer import write

__all__ = ["parts", "read", "recognises", "write"]
