"""`clubscore backup`: everything the server holds, in one file, while it runs."""

import argparse
from pathlib import Path

from django.conf import settings

from clubscore.backups.schema import applied_migrations
from clubscore.backups.writing import write_backup
from clubscore.commands.database import open_database_to_read
from clubscore.data_folder import refuse_to_overwrite_server_file
from scoring.bridge.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="replaced if it exists")


def run(options: argparse.Namespace) -> int:
    # As the data is: a server of the release before may still be running on it.
    with open_database_to_read():
        path = options.file.resolve()
        if path.exists() and not path.is_file():
            raise Refusal(f"{options.file} is not a file. Give a file's name, such as club.zip.")
        if not path.parent.is_dir():
            raise Refusal(f"There is no folder {path.parent} to put the backup in.")
        refuse_to_overwrite_server_file(options.file)
        if not applied_migrations():
            raise Refusal(
                f"There is nothing to back up in {settings.DATA_DIR}. "
                "Set CLUBSCORE_DATA_DIR and DATABASE_URL as they are for the server."
            )
        write_backup(path)
    print(f"Backed up to {options.file}.")
    print("Keep it private: it holds every name and login, and the server's secret key.")
    return 0
