"""The Swiss draw, late in a large event and very late in a small one."""

import random
from contextlib import suppress
from functools import partial
from itertools import combinations, count, islice
from time import perf_counter

import networkx

from scoring.bridge.refusal import Refusal
from scoring.bridge.swiss.draw import draw_round
from scoring.bridge.victory_points.scale import CONTINUOUS
from tests.benchmarks.ratios import Ratio, side_by_side

EVENTS = 20


def _fields(teams, number):
    """The order and the meetings before that round, in each event that can be drawn so far."""
    for seed in count():
        chance, totals, meetings = random.Random(seed), dict.fromkeys(range(teams), 0), []
        with suppress(Refusal):
            for _ in range(number):
                order, before = sorted(totals, key=totals.get, reverse=True), list(meetings)
                for one, other in draw_round(order, meetings).matches:
                    won = CONTINUOUS.for_imps(round(chance.gauss(0, 18)), 7)
                    totals[one] += won
                    totals[other] += 20 - won
                    meetings.append((one, other))
            yield order, before


def _our_seconds(field):
    start = perf_counter()
    draw_round(*field)
    return perf_counter() - start


def _any_pairing_seconds(field):
    order, meetings = field
    start = perf_counter()
    graph = networkx.Graph(combinations(order, 2))
    graph.remove_edges_from(meetings)
    networkx.max_weight_matching(graph, maxcardinality=True)
    return perf_counter() - start


def draw():
    """The slowest Swiss draw of 20 events, beside NetworkX finding any draw without a rematch"""
    for teams, number in ((100, 12), (20, 18)):
        field = max(islice(_fields(teams, number), EVENTS), key=_our_seconds)
        sides = partial(_our_seconds, field), partial(_any_pairing_seconds, field)
        work = f"Swiss draw / any pairing, {teams} teams in round {number}"
        yield Ratio(work, *side_by_side(*sides, 20))
