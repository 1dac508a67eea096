"""`clubscore rescore`: holds every stored figure to what the engine gives today."""

import argparse
import sys

from clubscore.commands.database import open_database
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check", action="store_true", help="only compare, and exit 1 on a difference"
    )


def run(options: argparse.Namespace) -> int:
    with open_database():
        return _rescore_all(options.check)


def _rescore_all(only_check: bool) -> int:
    from scoring.actions.rescoring import is_stale, rescore
    from scoring.models import ClubSession

    # Deleted sessions too, since they can be brought back.
    stored = ClubSession.objects.filter(club__staging_at=None)
    sessions = list(stored.select_related("club").order_by("pk"))
    outcome, stale, refused = "out of date" if only_check else "corrected", 0, 0
    for session in sessions:
        name = f"{session.get_absolute_url()} ({session})"
        try:
            if is_stale(session):
                if not only_check:
                    rescore(session)
                stale += 1
                print(f"{name}: {outcome}")
        except Refusal as refusal:
            refused += 1
            print(f"clubscore: {name} cannot be scored. {refusal}", file=sys.stderr)
    print(f"{counted(len(sessions), 'session')} checked, {stale} {outcome}.")
    return 1 if refused or (stale and only_check) else 0
