import datetime
from dataclasses import replace
from pathlib import Path

from scoring.actions.importing import import_session
from scoring.actions.sessions import start_session
from scoring.bridge.movements.mitchell import mitchell
from scoring.bridge.rules import Rules
from scoring.formats.reading import Choices, read_session
from scoring.models import User

WORKED = Path(__file__).parents[1] / "scoring" / "demo"
TUESDAY = datetime.date(2021, 9, 21)
PASSWORD = "thirteen tricks"


def add_staff(club, name, role):
    user = User(username=name)
    user.set_password(PASSWORD)
    user.save()
    club.memberships.create(user=user, role=role)
    return user


def start_mitchell(club, tables=7, rounds=7, boards_per_round=2):
    layout = mitchell(tables, rounds, boards_per_round).numbered_on()
    return start_session(
        club, None, title="Tuesday Pairs", date=TUESDAY, rules=Rules(), layout=layout
    )


def import_text(club, text, *, date=TUESDAY, publish=True, **choices):
    facts = read_session(text.encode(), "table.csv", Choices(**choices)).facts
    facts = replace(facts, title=facts.title or "Tuesday Pairs", date=facts.date or date)
    return import_session(club, None, facts, publish=publish)


def import_worked(club, name, **options):
    return import_text(club, (WORKED / name).read_text(), **options)
