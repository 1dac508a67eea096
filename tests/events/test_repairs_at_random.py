"""Random rulings, repairs and undos at each kind of event. `REPAIR_NIGHTS=50` runs more."""

import os
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from scoring.actions import attendance, boards, incidents, repairs, rulings
from scoring.actions.events.match_rulings import rule_on_match
from scoring.actions.events.new_movement import replan
from scoring.actions.events.wrong_seats import reseat_players
from scoring.actions.rescoring import is_stale
from scoring.actions.undo import undo
from scoring.bridge.movements.individual.catalogue import build_individual
from scoring.bridge.movements.teams.seating import whist
from scoring.bridge.night import Missed
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import CANCELLED, Ruling
from scoring.bridge.table_result import TableResult
from scoring.models import editing
from scoring.queries.events.match_rulings import MatchRuling
from scoring.queries.results import results_of
from tests.events import nights

NIGHTS, STEPS = int(os.environ.get("REPAIR_NIGHTS", "1")), 14


def take_a_step(session, random):
    kind, section, pick = session.rules.event.kind, session.sections.get(), random.choice
    rows = list(session.rows.order_by("pk"))
    who = pick(session.entrants.all() or session.pairs.order_by("pk"))
    round_, missed = random.randint(1, 3), pick(list(Missed))
    steps = [
        lambda: attendance.leave_early(who, None, round_, missed),
        lambda: attendance.come_in(who, None, round_, missed),
        lambda: attendance.cancel_rounds(section, None, round_ + 1, void_results=pick([0, 1])),
        lambda: rulings.give_penalty(who, None, Fraction(1), "Late"),
        lambda: undo(session, None, random.randint(2, session.revision + 1)),
    ]
    if not kind.is_swiss:
        layout = whist(5, pick([2, 4]), 2) if kind.has_teams else build_individual(8, round_ + 2)
        steps += [lambda: replan(section, None, layout)]
    if standing := list(session.incidents.all()):
        steps += [lambda: incidents.take_back(pick(standing), None)] * 2
    if rows:
        row = pick(rows)
        ruling = pick([None, CANCELLED, Ruling.artificial(60, 40), Ruling.parse("50% 50 + 50% 90")])
        steps += [
            lambda: play(session, random.sample(rows, len(rows) // 2), random),
            lambda: rulings.give_ruling(row, None, ruling, "Ruled"),
            lambda: repairs.swap_direction(row, None, pick(list(repairs.Reach)), pick([0, 1])),
            lambda: boards.remove_board(row.board, None),
        ]
        if len(players := row.ns.entrant_numbers + row.ew.entrant_numbers) == 4:
            seated = random.sample(players, 4)
            steps += [lambda: reseat_players(row, None, seated, whole_round=pick([0, 1]))] * 2
    if matches := results_of(session).match_by_id:
        id_ = pick(sorted(matches))
        sides = matches[id_].sides
        awards = [MatchRuling(), MatchRuling(points=dict.fromkeys(sides, Fraction(11)))]
        if kind.has_teams and len(sides) == 2:
            awards += [
                MatchRuling(True, sides[:1]),
                MatchRuling(carry_over=(sides[1], Fraction(4))),
            ]
        steps += [lambda: rule_on_match(session, None, id_, pick(awards), "Ruled")] * 2
    pick(steps)()


def play(session, rows, random):
    with editing(session):
        for row in (row for row in rows if row.is_blank):
            row.result = TableResult.of_score(random.choice([-100, 110, 140, 420]))
            row.save()


def facts_of(session):
    facts = results_of(session).facts
    return facts.pairs, facts.entrants, facts.fixtures, sorted(facts.lines, key=lambda x: x.id)


@pytest.mark.parametrize("seed", range(NIGHTS))
@pytest.mark.parametrize("start", ["whist", "swiss_teams", "swiss_pairs", "individual"])
def test_stored_figures_stay_fresh_and_every_step_can_be_undone(club, start, seed):
    session, random = getattr(nights, f"start_{start}")(club), Random(seed)
    play(session, list(session.rows.filter(round=1).order_by("pk")), random)
    began, first = facts_of(session), session.revision
    tables = 2 if session.rules.event.kind.has_teams else 1
    for _ in range(STEPS):
        with suppress(Refusal):
            take_a_step(session, random)
        session.refresh_from_db()
        assert not is_stale(session)
        facts = results_of(session).facts
        seats = Counter(
            (line.board, entrant)
            for line in facts.lines
            for entrant in facts.entrants_of(line.ns) + facts.entrants_of(line.ew)
        )
        assert max(seats.values(), default=0) <= tables
    for revision in range(session.revision, first, -1):
        undo(session, None, revision)
    assert facts_of(session) == began
