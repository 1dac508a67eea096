from tests.events.nights import draw_next_round, play_round, start_swiss_pairs, start_swiss_teams


def seated(session, number):
    rows = session.rows.filter(round=number).order_by("table", "pk")
    return list(dict.fromkeys((row.table, int(row.ns.label), int(row.ew.label)) for row in rows))


def test_teams_start_at_home_and_the_last_has_a_bye(club):
    session = start_swiss_teams(club, 5)
    assert seated(session, 1) == [(1, 1, 2), (2, 2, 1), (3, 3, 4), (4, 4, 3)]
    assert session.pairs.filter(plays_for="5").count() == 2
    play_round(session, 1)
    draw_next_round(session)
    assert seated(session, 2) == [(1, 1, 3), (2, 2, 5), (3, 3, 1), (5, 5, 2)]


def test_pairs_start_in_order(club):
    session = start_swiss_pairs(club, 5)
    assert seated(session, 1) == [(1, 1, 2), (2, 3, 4)]
    play_round(session, 1)
    draw_next_round(session)
    assert seated(session, 2) == [(1, 1, 4), (2, 5, 2)]
