"""The pages of a session in play."""
