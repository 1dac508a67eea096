"""`clubscore adduser`: a new login, or a new password or role for an old one."""

import argparse
import getpass
import os
import sys

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction

from clubscore.commands.database import open_database
from scoring.bridge.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the name to log in with")
    parser.add_argument("--club", required=True, metavar="SLUG", help="created if it is new")
    parser.add_argument("--role", required=True, choices=["director", "scorer"])
    parser.epilog = "It asks for the password, unless CLUBSCORE_PASSWORD holds one."


@open_database()
def run(options: argparse.Namespace) -> int:
    from clubscore.commands.club_flag import announce_new, chosen_club
    from scoring.actions.logins import forget_failed_logins
    from scoring.actions.setup import change_staff
    from scoring.models import Role, User

    club, role = chosen_club(options.club), Role(options.role)
    name = User.normalize_username(options.name.strip())
    user = User.objects.filter(username__iexact=name).first() or User(username=name)
    is_known, club_is_new = user.pk is not None, club.pk is None
    try:
        user.full_clean(exclude=["password"])
    except ValidationError as error:
        raise Refusal(f"“{name}” cannot be a user name. {' '.join(error.messages)}") from error
    if password := _password(may_keep=is_known):
        user.set_password(password)

    with transaction.atomic():
        if club_is_new:
            club.save()
        user.save()
        forget_failed_logins(name)
        membership, _ = club.memberships.get_or_create(user=user, defaults={"role": role})
        change_staff(membership, role)
    if club_is_new:
        announce_new(club)
    if is_known:
        print(f"{user} is a {role} of {club}, with {'a new' if password else 'the same'} password.")
    else:
        print(f"Added {user} as a {role} of {club}.")
    return 0


def _password(may_keep: bool) -> str:
    """Empty, to keep the old one."""
    password = os.environ.get("CLUBSCORE_PASSWORD") or _ask(may_keep)
    if not password and not may_keep:
        raise Refusal("A new user needs a password. Type one, or set CLUBSCORE_PASSWORD.")
    try:
        if password:
            validate_password(password)
    except ValidationError as error:
        raise Refusal(" ".join(error.messages)) from error
    return password


def _ask(may_keep: bool) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        password = getpass.getpass("Password (Enter keeps it): " if may_keep else "Password: ")
        if password and password != getpass.getpass("The same again: "):
            raise Refusal("The two passwords differ. Nothing was changed.")
    except EOFError:
        raise Refusal("No password was typed. Nothing was changed.") from None
    return password
