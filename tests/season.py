"""Named sessions of the seven-table board, where NS 1-7 get 6, 6, 2, 12, 6, 10 and 0 out of 12."""

import datetime

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cast import import_text

SCORES = (430, 430, 420, 460, 430, 450, -50)


def play(club, date, names, **options):
    """`names` is by North-South pair number."""
    lines = [f"1,{ns},{ns + 7},{score},{names.get(ns, '')}" for ns, score in enumerate(SCORES, 1)]
    text = "\n".join(["board,ns,ew,score,ns names", *lines])
    return import_text(club, text, date=datetime.date.fromisoformat(date), **options)


def queries_for(client, address):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address).status_code == 200
    return len(queries)
