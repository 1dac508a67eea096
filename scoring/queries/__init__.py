"""Reads: who may see what, and the figures laid out for pages and sheets."""
