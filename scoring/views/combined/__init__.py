"""The pages of an event of several sessions."""
