from pathlib import Path

from clubscore.backups.folder import new_path
from clubscore.backups.writing import write_backup


def back_up_before_deleting(slug: str) -> Path:
    """Kept until somebody removes it: no later backup holds that club."""
    write_backup(path := new_path(f"before-deleting-{slug}"))
    return path
