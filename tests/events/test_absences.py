from scoring.actions.attendance import come_in, leave_early
from scoring.bridge.facts import entrant_key
from scoring.bridge.night import Missed
from scoring.queries.live.schedule import section_schedule
from scoring.queries.night import absent_in
from tests.events.nights import start_individual, start_round_robin


def test_a_team_that_leaves_takes_both_its_pairs_until_it_is_back(club):
    session = start_round_robin(club)
    section, team = session.sections.get(), session.entrants.get(number=2)
    leave_early(team, None, 2, Missed.PLUS_AND_MINUS)
    come_in(team, None, 3, Missed.PLUS_AND_MINUS)
    assert [absent_in(section, n) for n in (1, 2, 3)] == [set(), {entrant_key(2)}, set()]
    away = [
        [pair.label for each in round_.meetings for pair in each.absent]
        for round_ in section_schedule(section)
    ]
    assert away == [[], ["2", "2"], []]
    ruled = session.rows.exclude(stored_ruling="")
    assert [(row.round, row.ruling_reason) for row in ruled] == [(2, "Team 2 had left.")] * 6


def test_a_late_individual_is_missed_with_every_partner(club):
    session = start_individual(club)
    come_in(session.entrants.get(number=8), None, 3, Missed.SIT_OUT)
    theirs = [r for r in session.rows.all() if 8 in r.ns.entrant_numbers + r.ew.entrant_numbers]
    assert {row.round for row in theirs} == {3, 4, 5, 6, 7}
    assert absent_in(session.sections.get(), 2) == {entrant_key(8)}
