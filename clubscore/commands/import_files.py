"""`clubscore import`: stores every file as a session, or none of them."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path

from django.db import transaction

from clubscore.commands.database import open_database
from clubscore.commands.rule_flags import add_rule_flags, choices_from, iso_date
from scoring.bridge.facts import Person
from scoring.bridge.refusal import Refusal
from scoring.formats.members import read_members
from scoring.formats.reading import MAX_FILE_BYTES, Choices, Reading, is_members_list, read_session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="USEBIO, PBN, .bws, CSV, TSV, XLSX or JSON",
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
    for path in paths:
        print(path)
    return 0


def _import(options: argparse.Namespace) -> list[str]:
    from clubscore.commands.club_flag import announce_new, chosen_club
    from scoring.actions.file_import import Done, import_file, new_upload
    from scoring.actions.players import Roll, import_members
    from scoring.models.locks import lock_club, lock_list_of_clubs

    choices = replace(choices_from(options), base=chosen_club(options.club).rules)
    files = _read_all(options.files, choices)
    title, paths, remarks = " ".join(options.title.split()), {}, []
    with transaction.atomic():
        lock_list_of_clubs()
        # Looked up again under the lock: another import may have created it meanwhile.
        club = chosen_club(options.club)
        if is_new := club.pk is None:
            club.save()
        lock_club(club.pk)
        for place in sorted(range(len(files)), key=lambda place: _turn(files[place][2])):
            file, data, reading = files[place]
            if isinstance(reading, list):
                import_members(roll := Roll(club), reading)
                remarks += [f"Warning: {file}: {note}" for note in roll.notes]
                remarks.append(f"{file}: {len(roll.added)} of its {len(reading)} members are new.")
                continue
            facts = replace(reading.facts, title=title or reading.facts.title)
            upload = new_upload(club, file.name, data)
            try:
                imported = import_file(
                    upload, None, replace(reading, facts=facts), publish=options.publish
                )
            except Refusal as refusal:
                raise Refusal(f"{file}: {refusal}\nNothing was imported.") from refusal
            paths[place] = imported.session.get_absolute_url()
            remarks += [f"Warning: {file}: {note}" for note in imported.notes]
            if imported.done is not Done.CREATED:
                remarks.append(f"{file}: {imported.words}")
    for remark in remarks:
        print(remark, file=sys.stderr)
    if is_new:
        announce_new(club)
    return [paths[place] for place in sorted(paths)]


def _turn(reading: Reading | list[Person]) -> str:
    """Members first, then oldest first, because handicaps come from earlier sessions."""
    return "" if isinstance(reading, list) else str(reading.facts.date)


def _read_all(
    files: list[Path], choices: Choices
) -> list[tuple[Path, bytes, Reading | list[Person]]]:
    """Names every bad file at once, so that a season's worth need not fail one at a time."""
    read, faults = [], []
    for file in files:
        try:
            with file.open("rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
            read.append((file, data, _read(file, data, choices)))
        except Refusal as refusal:
            faults.append(str(refusal))
        except OSError as error:
            faults.append(f"{file}: {error.strerror}.")
    if faults:
        raise Refusal("\n".join([*faults, "Nothing was imported."]))
    return read


def _read(file: Path, data: bytes, choices: Choices) -> Reading | list[Person]:
    if is_members_list(data):
        people, warnings = read_members(data, str(file))
        for warning in warnings:
            print(f"Warning: {file}: {warning}", file=sys.stderr)
        return people
    reading = read_session(data, str(file), choices)
    if reading.is_hand_record:
        raise Refusal(f"{file}: It holds deals and no results. Attach it on a session's desk.")
    if reading.facts.date is None:
        raise Refusal(f"{file}: The file has no date. Pass one with --date YYYY-MM-DD.")
    for warning in reading.warnings:
        print(f"Warning: {file}: {warning}", file=sys.stderr)
    if reading.proof:
        for line in (reading.proof.summary, *reading.proof.differences):
            print(f"{file}: {line}", file=sys.stderr)
    return reading
