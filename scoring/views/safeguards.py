"""The names that 1.0.0 had here."""

from clubscore.middleware.safeguards import (
    POLICY,
    Respond,
    protective_headers,
    refuse_control_characters,
)

__all__ = ["POLICY", "Respond", "protective_headers", "refuse_control_characters"]
