"""`clubscore deleteclub`: a club and everything in it, after a backup."""

import argparse
import sys
from contextlib import suppress

from clubscore.backups.folder import back_up_before_deleting
from clubscore.commands.database import open_database
from scoring.bridge.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("slug", metavar="SLUG", help="the club's name in its address")
    parser.add_argument("--confirm", metavar="SLUG", help="the same again, in place of being asked")


@open_database()
def run(options: argparse.Namespace) -> int:
    from scoring.actions.club_deletion import delete_club
    from scoring.models import Club
    from scoring.queries.club_state import holdings_of

    club = Club.objects.filter(slug__iexact=options.slug).first()
    if club is None:
        slugs = ", ".join(Club.objects.order_by("slug").values_list("slug", flat=True))
        raise Refusal(f"There is no club “{options.slug}”. The clubs here are: {slugs or 'none'}.")
    what = f"“{club}”, with its {holdings_of(club)}"
    typed = _ask(club.slug, what) if options.confirm is None else options.confirm
    backup = delete_club(club, typed, lambda: back_up_before_deleting(club.slug))
    print(f"Deleted {what}.\nThe server as it was is backed up in {backup}.")
    return 0


def _ask(slug: str, what: str) -> str:
    if not sys.stdin.isatty():
        raise Refusal(f"This would delete {what}. To go on, add --confirm {slug}")
    with suppress(EOFError):
        return input(f"This deletes {what}.\nType {slug} to go on: ")
    return ""
