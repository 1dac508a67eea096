"""The names that 1.0.0 had here."""

from clubscore.middleware.not_saved import NotSavedMiddleware as FullDiskMiddleware
from clubscore.middleware.not_saved import bad_request, server_error

__all__ = ["FullDiskMiddleware", "bad_request", "server_error"]
