"""Traveller tables, as delimited text and as workbooks."""
