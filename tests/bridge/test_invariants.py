from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.bridge.engine import score_session
from scoring.bridge.rules import PRESETS, Factoring, Method
from scoring.bridge.rulings import Assigned, Ruling
from tests.bridge.sessions import scored, session, traveller

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

scores = st.sampled_from([-1430, -620, -420, -110, -50, 0, 50, 110, 140, 420, 430, 450, 1100])
real_entries = scores | st.sampled_from([None, "40% 430 + 60% -50", "25% -620 + 75% 110"])
any_entries = real_entries | st.sampled_from(["A6040", "A4060", "AVE", "-50 / 450", "A+ / 420"])
any_rules = st.fixed_dictionaries(
    {
        "preset": st.sampled_from(list(PRESETS)),
        "factoring": st.sampled_from(Factoring),
        "method": st.sampled_from(Method),
        "winners": st.sampled_from([1, 2]),
    }
)


@st.composite
def travellers(draw, entries, groups=(0,)):
    row = st.tuples(entries, st.sampled_from(groups))
    boards = draw(st.lists(st.lists(row, min_size=1, max_size=9), min_size=1, max_size=4))
    return [
        traveller([entry for entry, _ in rows], board, [group for _, group in rows])
        for board, rows in enumerate(boards, 1)
    ]


@seeded
@given(travellers(real_entries), st.sampled_from(Factoring))
def test_each_line_shares_a_top_and_each_direction_averages_half(boards, factoring):
    results = scored(*boards, factoring=factoring)
    most = max(sum(line.counts for line in lines) for lines in boards)
    for lines in results.by_board.values():
        top = 2 * ((len(lines) if factoring is Factoring.NONE else most) - 1)
        assert all(line.ns_points + line.ew_points == top for line in lines)
        assert all(0 <= line.ns_points <= top for line in lines)
        assert 2 * sum(line.ns_points for line in lines) == top * len(lines)


@seeded
@given(travellers(real_entries))
def test_cross_imps_on_a_board_add_up_to_nothing(boards):
    for lines in scored(*boards, method=Method.CROSS_IMPS).by_board.values():
        assert sum(line.ns_points for line in lines) == 0
        assert all(line.ns_points == -line.ew_points for line in lines)


def negated(award):
    if isinstance(award, Assigned):
        return Assigned(tuple((weight, -score) for weight, score in award.outcomes))
    return award


def mirrored(line):
    score, ruling = line.result.score, line.ruling
    return line._replace(
        ns=line.ew,
        ew=line.ns,
        result=replace(line.result, score=score and -score),
        ruling=ruling and Ruling(negated(ruling.ew), negated(ruling.ns)),
    )


@seeded
@given(travellers(any_entries, groups=(0, 0, 1)), any_rules)
def test_turning_every_table_changes_no_standing(boards, rules):
    turned = [list(map(mirrored, lines)) for lines in boards]
    assert scored(*turned, **rules).standings == scored(*boards, **rules).standings


@seeded
@given(travellers(any_entries, groups=(0, 0, 1)), any_rules, st.data())
def test_the_order_of_entry_does_not_matter(boards, rules, data):
    facts = session(*boards, **rules)
    shuffled = replace(
        facts, lines=tuple(data.draw(st.permutations(facts.lines))), pairs=facts.pairs[::-1]
    )
    before, after = score_session(facts), score_session(shuffled)
    assert after.standings == before.standings
    assert after.by_board == before.by_board
