"""Asking for results, unsubscribing, and a new password by mail."""
