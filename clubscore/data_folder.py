"""Where the database, the secret key and the backups live."""

import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from scoring.bridge.refusal import Refusal

_SHORTEST_KEY = 50  # as Django's own check asks

KEY_FILE = "secret-key"


def data_folder() -> Path:
    chosen = os.environ.get("CLUBSCORE_DATA_DIR")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("clubscore", False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Servers that share a database are given one key. A lone server makes its own."""
    if given := os.environ.get("CLUBSCORE_SECRET_KEY", "").strip():
        if len(given) < _SHORTEST_KEY:
            raise Refusal(
                f"CLUBSCORE_SECRET_KEY needs at least {_SHORTEST_KEY} characters. "
                "`openssl rand -hex 32` makes one."
            )
        return given
    path = folder / KEY_FILE
    if not path.exists():
        # Written aside and then moved, so that a crash never leaves half a key.
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            draft.write(secrets.token_urlsafe(50))
        Path(draft.name).replace(path)
    return path.read_text().strip()
