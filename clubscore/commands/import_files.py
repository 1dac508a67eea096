"""`clubscore import`: stores every file as a session, or none of them."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from django.db import transaction

from clubscore.commands.database import open_database
from clubscore.commands.rule_flags import add_rule_flags, choices_from, iso_date
from scoring.bridge.facts import SessionFacts
from scoring.bridge.refusal import Refusal
from scoring.formats.reading import Choices, read_session_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", type=Path, nargs="+", metavar="FILE", help="a traveller table, CSV or TSV"
    )
    parser.add_argument("--club", metavar="SLUG", help="needed if there are several; may be new")
    parser.add_argument(
        "--date", type=iso_date, metavar="YYYY-MM-DD", help="in place of the file's date"
    )
    parser.add_argument("--title", default="", help="in place of the file's title")
    parser.add_argument("--publish", action="store_true", help="otherwise each is a draft")
    add_rule_flags(parser)


def run(options: argparse.Namespace) -> int:
    with open_database():
        paths = _import(options)
    print("\n".join(paths))
    return 0


def _import(options: argparse.Namespace) -> list[str]:
    from clubscore.commands.club_flag import announce_new, chosen_club
    from scoring.actions.importing import import_session

    choices = replace(choices_from(options), base=chosen_club(options.club).rules)
    sessions = _read_all(options.files, choices)
    title, paths = " ".join(options.title.split()), []
    with transaction.atomic():
        # Looked up again under the lock: another import may have created it meanwhile.
        club = chosen_club(options.club)
        if is_new := club.pk is None:
            club.save()
        for file, facts in zip(options.files, sessions, strict=True):
            titled = replace(facts, title=title or facts.title)
            try:
                session = import_session(club, None, titled, publish=options.publish)
            except Refusal as refusal:
                raise Refusal(f"{file}: {refusal}\nNothing was imported.") from refusal
            paths.append(session.get_absolute_url())
    if is_new:
        announce_new(club)
    return paths


def _read_all(files: list[Path], choices: Choices) -> list[SessionFacts]:
    """Names every bad file at once, so that a season's worth need not fail one at a time."""
    sessions, faults = [], []
    for file in files:
        try:
            sessions.append(_read(file, choices))
        except Refusal as refusal:
            faults.append(str(refusal))
        except OSError as error:
            faults.append(f"{file}: {error.strerror}.")
    if faults:
        raise Refusal("\n".join([*faults, "Nothing was imported."]))
    return sessions


def _read(file: Path, choices: Choices) -> SessionFacts:
    reading = read_session_file(file, choices)
    if reading.facts.date is None:
        raise Refusal(f"{file}: The file has no date. Pass one with --date YYYY-MM-DD.")
    for warning in reading.warnings:
        print(f"Warning: {file}: {warning}", file=sys.stderr)
    return reading.facts
