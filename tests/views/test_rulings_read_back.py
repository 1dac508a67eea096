"""Whatever the ruling form is given means the same stored, reopened, worded and exported."""

import os
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scoring.bridge.contracts import ALL_CONTRACTS
from scoring.bridge.points import ns_score
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import Artificial, Ruling
from scoring.bridge.seats import Seat, Side, Vulnerability
from scoring.formats.reading import Choices, read_session
from scoring.forms.adjusted_score import RulingForm
from scoring.models import editing
from scoring.queries.results import results_of
from tests.desk import decide, points
from tests.pages import text_of

CASES = int(os.environ.get("RULING_CASES", "150"))


@pytest.fixture
def row(seven_tables):
    """Pair 7 against 14, on a board where the others have 420, 430 three times, 450 and 460."""
    return seven_tables.rows.get(ns__number=7)


def rule(client, row, **answers):
    decide(client, row.session.url("ruling", row.pk), reason="Why", **answers)
    row.refresh_from_db()
    return row.ruling


def traveller_text(client, row):
    return text_of(client.get(row.session.url("traveller", 1)))


def export(client, session, kind):
    return client.get(f"{session.get_absolute_url()}export/{kind}/").content


def exported_facts(client, session, kind):
    name = f"night.{kind.replace('usebio', 'xml')}"
    return read_session(export(client, session, kind), name, Choices()).facts


@st.composite
def results(draw, side):
    """As typed, North-South's score, and the contract in words if it was typed."""
    contract, seat = draw(st.sampled_from(ALL_CONTRACTS)), draw(st.sampled_from(Seat))
    tricks = draw(st.integers(0, 13))
    score = ns_score(contract, seat, tricks, Vulnerability.NONE)
    words = f"{contract}{contract.outcome(tricks)} by {seat}"
    low = draw(st.sampled_from([50, 70, 80, 90, 100]))  # these could be percentages
    plain = [(str(each * side.sign), each, "") for each in (score, low, -low)]
    return draw(st.sampled_from([(words, score, words), ("pass", 0, ""), *plain]))


@st.composite
def weighted(draw, side):
    shares = draw(st.lists(st.integers(1, 6), min_size=2, max_size=5))
    return [(Fraction(share, sum(shares)), *draw(results(side))) for share in shares]


def chance(weight):
    return f"{weight * 100}%" if (weight * 100).denominator == 1 else str(weight)


def awards(side):
    """As typed, and what was meant: a percentage, None for no score, or weighted results."""
    return st.one_of(
        st.sampled_from([("A+", 60), ("a", 50), ("A-", 40), ("np", None)]),
        st.integers(0, 100).map(lambda percent: (f"{percent}%", percent)),
        results(side).map(lambda result: (result[0], [(1, *result)])),
        weighted(side).map(lambda rows: (" + ".join(f"{chance(r[0])} {r[1]}" for r in rows), rows)),
    )


@st.composite
def rulings(draw):
    """The form's answers, and what each side was meant to get."""
    kind = draw(st.sampled_from(["artificial", "assigned", "weighted", "void", *["split"] * 4]))
    answers, ns, ew = {}, None, None
    if kind == "artificial":
        ns, ew = draw(st.integers(0, 100)), draw(st.integers(0, 100))
        answers = {"ns_percent": ns, "ew_percent": ew}
    elif kind == "assigned":
        ns = ew = [(1, *draw(results(Side.NS)))]
        answers = {"result": ns[0][1]}
    elif kind == "weighted":
        ns = ew = draw(weighted(Side.NS))
        for n, (weight, typed, *_) in enumerate(ns):
            answers |= {f"weight_{n}": chance(weight), f"outcome_{n}": typed}
    elif kind == "split":
        (ns_gets, ns), (ew_gets, ew) = draw(awards(Side.NS)), draw(awards(Side.EW))
        answers = {"ns_gets": ns_gets, "ew_gets": ew_gets, "ew_sign": "own"}
    return answers | {"kind": kind, "reason": "Why"}, {Side.NS: ns, Side.EW: ew}


def ruling_from(answers, row):
    form = RulingForm(answers, row)
    assert form.is_valid(), form.errors
    return form.ruling


@settings(
    max_examples=CASES,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
)
@given(rulings())
def test_every_ruling_reads_back(row, case):
    answers, meant = case
    row.ruling = made = ruling_from(answers, row)
    assert row.ruling == made
    for side, due in meant.items():
        award = row.ruling.award(side)
        if isinstance(due, list):
            held = [(weight, r.score, r.contract_words) for weight, r in award.results]
            assert held == [(weight, score, words) for weight, _, score, words in due]
            for *_, words in due:
                assert words in made.words
        else:
            assert str(award) == ("NP" if due is None else f"A{due}")
    reopened = {field.name: field.value() or "" for field in RulingForm(None, row)}
    reopened |= {name: RulingForm(None, row)[name].value() for name in ("ns_percent", "ew_percent")}
    assert ruling_from(reopened | {"reason": "Why"}, row) == made


@pytest.mark.parametrize(
    ("ns", "ew", "words"),
    [
        ("A-", "-90", "NS average-minus, EW assigned -90,"),
        ("A+", "140", "NS average-plus, EW assigned +140,"),
        ("A+", "4S N 10", "NS average-plus, EW assigned -420 (4S= by N),"),
        ("50% 4S+1 N + 50% 4S-1 N", "A", "NS weighted 50% 450 (4S+1 by N) + 50% -50 (4S-1 by N),"),
    ],
)
def test_members_read_each_sides_own_score(as_scorer, client, row, ns, ew, words):
    rule(as_scorer, row, kind="split", ns_gets=ns, ew_gets=ew, ew_sign="own")
    assert words in traveller_text(client, row)


def test_a_score_for_east_west_is_theirs(as_scorer, row):
    form = as_scorer.get(row.session.url("ruling", row.pk)).context["form"]
    rule(as_scorer, row, kind="split", ns_gets="A", ew_gets="980", ew_sign=form["ew_sign"].value())
    assert points(row.session)["14"] == 12


def test_a_script_still_signs_both_scores_for_north_south(as_scorer, client, row):
    rule(as_scorer, row, kind="split", ns_gets="A-", ew_gets="90")
    assert "EW assigned -90" in traveller_text(client, row)


def test_a_refusal_offers_east_west_their_own_figures(as_scorer, row):
    answers = {"kind": "split", "ns_gets": "A", "ew_gets": "620", "ew_sign": "own"}
    assert "Type 420 or 620!" in text_of(as_scorer.post(row.session.url("ruling", row.pk), answers))


@pytest.mark.parametrize("weight", ["", "1/3", "33", "33.33"])
def test_three_equal_chances(as_scorer, row, weight):
    answers = {f"weight_{n}": weight for n in range(3)}
    answers |= {"outcome_0": "980", "outcome_1": "400", "outcome_2": "-50"}
    ruling = rule(as_scorer, row, kind="weighted", **answers)
    assert str(ruling) == "1/3 980 + 1/3 400 + 1/3 -50"
    assert points(row.session)["7"] == 4  # a top of 12 a third of the time


def test_an_assigned_contract_follows_the_vulnerability(as_scorer, client, row):
    rule(as_scorer, row, kind="split", ns_gets="4S-2 N", ew_gets="100", ew_sign="own")
    markings = {"dealer": "N", "vulnerability": "NS", "reason": "Old board"}
    decide(as_scorer, row.session.url("markings", 1), **markings)
    assert "NS assigned -200 (4S-2 by N), EW assigned +100," in traveller_text(client, row)


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx", "usebio", "pbn"])
def test_rulings_survive_an_export(as_scorer, seven_tables, kind):
    texts = ["A40 / +90", "100% -100 (4S-2 N)", "1/3 420 (4S= N) + 2/3 -50 / 1/6 0 + 5/6 50"]
    with editing(seven_tables):
        for row, text in zip(seven_tables.rows.all(), texts, strict=False):
            row.stored_ruling = text
            row.save()
    lines = exported_facts(as_scorer, seven_tables, kind).lines
    assert {str(line.ruling) for line in lines if line.ruling} == set(texts)


def test_a_ruling_stored_by_the_first_release_keeps_its_figures(row):
    many = " + ".join(["2.5% 420"] * 40)
    with editing(row.session):
        row.session.rows.filter(pk=row.pk).update(stored_ruling="A40 / 90")
        row.session.rows.filter(ns__number=1).update(stored_ruling=many)
    stored = {line.ns.number: line.ruling for line in results_of(row.session).facts.lines}
    assert stored[7] == Ruling(Artificial(40), Artificial(90))
    assert len(stored[1].ns.outcomes) == 40


def test_a_weighted_score_has_twenty_parts_at_most(as_scorer, row):
    text = " + ".join(["0.02% 420"] * 5000)
    answers = {"kind": "split", "ns_gets": text, "ew_gets": "A"}
    page = as_scorer.post(row.session.url("ruling", row.pk), answers)
    assert "20 parts at most, not 5,000" in text_of(page)
    with pytest.raises(Refusal, match="20 parts at most"):
        read_session(f"board,ns,ew,score\n1,1,2,{text}\n".encode(), "night.csv", Choices())


@pytest.mark.parametrize("kind", ["json", "csv", "xlsx", "usebio", "pbn"])
def test_why_a_board_was_fouled_survives_an_export(as_scorer, row, kind):
    reason = '="♠A" -- 50% + <b> & more'
    decide(as_scorer, row.session.url("foul", 1), second_group=[row.pk], reason=reason)
    assert exported_facts(as_scorer, row.session, kind).boards[0].foul_reason == reason


def test_other_programs_see_an_assigned_contract(as_scorer, row):
    rule(as_scorer, row, kind="assigned", result="6D-2 N")
    assert b"<CONTRACT>6D</CONTRACT>" in export(as_scorer, row.session, "usebio")
