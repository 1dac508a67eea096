"""The outbox, as directors see it."""
