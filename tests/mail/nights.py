from scoring.actions.pairs import name_pairs
from scoring.models import Address
from tests.cast import start_mitchell
from tests.desk import type_scores


def subscribe(club, name, consent="asked"):
    player = club.players.filter(name=name).first() or club.players.create(name=name)
    email = f"{name.split()[0].lower()}@example.org"
    return Address.objects.create(player=player, email=email, consent=consent).player


def scored_night(club):
    """Pair 1 has a top on board 1, a bottom on board 2 and an average on board 3."""
    session = start_mitchell(club, 3, 3, 1)
    for board, scores in enumerate([[450, 420, 400], [-100, 110, 140], [140, 110, 170]], 1):
        type_scores(session, board, scores)
    pair = session.pairs.get(number=1).pk
    names = {(pair, "first_player"): "Ann O'Neil", (pair, "second_player"): "Bob <b>Birch"}
    name_pairs(session, None, names)
    subscribe(club, "Ann O'Neil")
    subscribe(club, "Bob <b>Birch", consent="none")
    subscribe(club, "Cat Absent")
    return session
