"""Making a backup, from one moment's data, while scorers go on saving."""

import json
from importlib import metadata
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.utils import timezone

from clubscore.backups.reading import FORMAT, MANIFEST, Contents, member_for, open_backup
from clubscore.backups.schema import applied_migrations, tables_at
from clubscore.backups.tables import Table, as_line
from clubscore.disk import draft_of, is_disk_full
from scoring.bridge.refusal import Refusal


def write_backup(path: Path, is_automatic: bool = False) -> None:
    """The file appears only once it has been read back whole."""
    from scoring.queries.results import one_moment  # models need Django set up first

    try:
        with draft_of(path) as draft:
            with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=3) as archive, one_moment():
                migrations = applied_migrations()
                tables = {each.name: _write_table(archive, each) for each in tables_at(migrations)}
                manifest = {
                    "format": FORMAT,
                    "release": metadata.version("clubscore"),
                    "made_at": timezone.now().isoformat(),
                    "automatic_name": path.name if is_automatic else "",
                    "secret_key": settings.SECRET_KEY,
                    "migrations": migrations,
                    "tables": tables,
                }
                archive.writestr(MANIFEST, json.dumps(manifest))
            with open_backup(draft) as backup:
                backup.verify()
    except OSError as error:
        cause = "the disk is full" if is_disk_full(error) else error.strerror
        raise Refusal(f"{path} cannot be written: {cause}.") from error


def _write_table(archive: ZipFile, table: Table) -> dict[str, Any]:
    count = 0
    with archive.open(member_for(table.name), "w", force_zip64=True) as member:
        for rows in table.read():
            member.write(as_line(rows))
            count += len(rows)
    return Contents(list(table.fields), count, table.last_id())._asdict()
