"""Made-up sessions, and databases filled with them."""

import datetime
import json
from dataclasses import replace
from random import Random

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Max

from scoring.actions.importing import import_session
from scoring.actions.live.play import go_live
from scoring.bridge.movements.mitchell import web
from scoring.bridge.table_result import PENDING
from scoring.demo.made_up_sessions import made_up_session
from scoring.demo.people import made_up_partnerships
from scoring.models import Change, Club, ClubSession, Ladder, Membership, Player, Role, Standing
from scoring.models.snapshot import KINDS
from tests.cast import add_staff

CLUB_NIGHT, CONGRESS = "club night", "congress"
SECTIONS = {CLUB_NIGHT: "A", CONGRESS: "ABCDEFGHIJ"}
MOVEMENT = web(14, 9, 3)  # 28 pairs, who each play all 27 boards
LAST_NIGHT = datetime.date(2025, 12, 16)
ROUNDS_PLAYED = 4  # of a live session
SEASON = 50  # weekly sessions
DIRECTOR = "dora"
_SESSION_MODELS = [*KINDS.values(), Standing, Change]


def facts_of(size, weeks_ago=0):
    """The same pairs every week, with new deals."""
    people = made_up_partnerships(len(SECTIONS[size]) * len(MOVEMENT.pairs), Random(0))
    facts = made_up_session(dict.fromkeys(SECTIONS[size], MOVEMENT), Random(weeks_ago), people)
    return replace(facts, title="Pairs", date=LAST_NIGHT - datetime.timedelta(weeks=weeks_ago))


def fill(size=CLUB_NIGHT, sessions=1, clubs=1, season=SEASON, live=False):
    """Runs in the server's database, and prints the addresses that the benchmark needs."""
    club = Club.objects.create(name="Riverside Bridge Club", slug="riverside")
    add_staff(club, DIRECTOR, Role.DIRECTOR)
    opening = LAST_NIGHT - datetime.timedelta(weeks=season - 1)
    ladder = club.ladders.create(name="This season", first_date=opening, last_date=LAST_NIGHT)
    found = {"club": club.get_absolute_url(), "ladder": ladder.get_absolute_url()}
    if sessions:
        facts, movements = facts_of(size), dict.fromkeys(SECTIONS[size], MOVEMENT)
        session = import_session(club, None, facts, publish=True, movements=movements)
        found |= {
            "session": session.get_absolute_url(),
            "player": f"{found['club']}players/{club.players.first().pk}/",
            "pair": facts.label(facts.counted_by_board[1][0].ns),
        }
        with transaction.atomic():
            _multiply(_SESSION_MODELS, sessions)
            _spread_dates(season)
            _multiply([Club, Membership, Player, Ladder, *_SESSION_MODELS], clubs)
        if connection.vendor == "postgresql":  # as its autovacuum would have, over the years
            connection.cursor().execute("ANALYZE")
    if live:
        found["tables"] = _open_to_tables(club, size)
    print(json.dumps(found))


def _open_to_tables(club, size):
    """Their paths, in a session whose later rounds are still to play."""
    facts, movements = facts_of(size), dict.fromkeys(SECTIONS[size], MOVEMENT)
    blank = {"result": PENDING, "ruling": None, "ruling_reason": ""}
    lines = (line._replace(**blank) if line.round > ROUNDS_PLAYED else line for line in facts.lines)
    facts = replace(facts, lines=tuple(lines))
    session = import_session(club, None, facts, publish=False, movements=movements)
    go_live(session, None)
    return [table.card.get_absolute_url() for table in session.live_tables.all()]


def _multiply(models, times):
    """Copies every row in SQL, with ids moved up. Importing each session would take minutes."""
    if times == 1:
        return
    quote = connection.ops.quote_name
    strides = {model: model.objects.aggregate(top=Max("pk"))["top"] or 0 for model in models}

    def copied(field):
        target = field.related_model or (field.model if field.primary_key else None)
        if target in strides:
            return f"{quote(field.column)} + n * {strides[target]}"
        return "slug || '-' || n" if field.name == "slug" else quote(field.column)

    with connection.cursor() as cursor:
        for model in models:
            fields, table = model._meta.concrete_fields, model._meta.db_table
            cursor.execute(
                "WITH RECURSIVE copies(n) AS "
                f"(SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n + 1 < {times}) "
                f"INSERT INTO {table} ({', '.join(quote(field.column) for field in fields)}) "
                f"SELECT {', '.join(map(copied, fields))} FROM copies CROSS JOIN {table}"
            )
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _spread_dates(season):
    """One season of weeks, and before that a session every other day."""
    dates = [
        (
            LAST_NIGHT
            - datetime.timedelta(7 * index if index < season else 7 * season + 2 * index),
            pk,
        )
        for index, pk in enumerate(ClubSession.objects.order_by("pk").values_list("pk", flat=True))
    ]
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {ClubSession._meta.db_table} SET date = %s WHERE id = %s",
            [(day.isoformat(), pk) for day, pk in dates],
        )
