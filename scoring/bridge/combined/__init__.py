"""An event of several sessions: who is who across them, and what their scores come to."""
