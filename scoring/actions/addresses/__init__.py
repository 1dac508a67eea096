"""Keeping addresses, asking for results, and the mail that goes with them."""
