"""A club in which everything that somebody can type looks like markup."""

from scoring.actions.pairs import name_pairs
from scoring.actions.rulings import give_penalty
from scoring.actions.score_queries import answer
from scoring.actions.uploads import receive
from scoring.models import ScoreQuery, editing
from tests.tour import furnished_demo

HOSTILE = "</script></title>\"'><x-ray onx=1>{0}{{7}}%s&lt;\\"


def hostile_demo():
    club, director, latest = furnished_demo()
    club.name = HOSTILE
    club.save()
    for player in club.players.all():
        club.players.filter(pk=player.pk).update(
            name=f"{HOSTILE} {player.pk}", national_number='"><x-ray>'
        )
    club.ladders.update(name=HOSTILE)
    club.movements.update(name=HOSTILE)
    for session in club.sessions.order_by("-date")[:3]:
        with editing(session, director, f"Renamed {HOSTILE}") as edit:
            edit.session.title = HOSTILE
            edit.session.save()
    latest.refresh_from_db()
    row = latest.rows.first()
    name_pairs(latest, director, {(row.ns_id, "first_player"): f"{HOSTILE} new"})
    give_penalty(row.ns, director, 25, HOSTILE)
    words = {"row_id": row.pk, "pair_id": row.ns_id, "board": row.board.number}
    words |= {"text": HOSTILE, "asker": HOSTILE, "line_words": HOSTILE}
    latest.queries.create(**words)
    answer(latest.queries.create(**words), director, ScoreQuery.State.DECLINED, HOSTILE)
    club.uploads.update(name=f"{HOSTILE}.csv")
    receive(club, f"{HOSTILE}.txt", b"board,ns,ew,score,section\n1,1,2,<x-ray>,<x-ray>")
    return club, director, latest
