"""`clubscore export`: one session as a file, membership numbers and all."""

import argparse
from contextlib import suppress
from pathlib import Path

from clubscore.backups.folder import backups_folder
from clubscore.commands.database import open_database
from clubscore.commands.output_file import save
from clubscore.data_folder import refuse_to_overwrite_server_file
from scoring.bridge.refusal import Refusal
from scoring.formats.contents import Written
from scoring.formats.writing import EXPORTS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=int, metavar="ID", help="the number in the session's address")
    parser.add_argument("--format", required=True, type=str.lower, choices=list(EXPORTS))
    parser.add_argument(
        "--output", required=True, type=Path, metavar="FILE", help="replaced if it exists"
    )


def run(options: argparse.Namespace) -> int:
    with open_database():
        refuse_to_overwrite_server_file(options.output)
        _refuse_to_overwrite_backup(options.output)
        written = _export(options.id, options.format)
    save(options.output, written)
    return 0


def _refuse_to_overwrite_backup(path: Path) -> None:
    with suppress(OSError):  # as there is no such file yet
        if any(map(path.samefile, backups_folder().glob("*.zip"))):
            raise Refusal(f"{path} is one of the server's backups. Choose another name.")


def _export(session_id: int, kind: str) -> Written:
    from clubscore.commands.session_id import chosen_session
    from scoring.queries.national.files import file_of
    from scoring.queries.results import results_of

    session = chosen_session(session_id)
    return file_of(session, results_of(session, for_staff=True, deals=True), kind, for_staff=True)
