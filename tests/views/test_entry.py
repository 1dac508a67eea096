import pytest

from scoring.actions.sections import NoMovement, add_section
from scoring.actions.sessions import start_session
from scoring.bridge.rules import Rules
from scoring.bridge.rulings import Ruling
from scoring.models import Player, editing
from tests.cast import TUESDAY


@pytest.fixture
def unmoved(club):
    layout = NoMovement(3)
    return start_session(club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=layout)


@pytest.fixture
def send(as_scorer):
    def post(session, row=None, board=1, query="", **line):
        if row:
            seen = {"id": row.pk, "version": row.version}
            line = seen | {"ns": str(row.ns.number), "ew": str(row.ew.number)} | line
        address = session.url("enter-save", board) + query
        return as_scorer.post(address, line, content_type="application/json")

    return post


def first_row(session):
    return session.rows.get(board__number=1, ns__number=1)


def revision(session):
    session.refresh_from_db()
    return session.revision


def test_a_repeated_request_changes_nothing(send, mitchell, unmoved):
    for session, row in ((mitchell, first_row(mitchell)), (unmoved, None)):
        first = send(session, row, ns="1", ew="8", text="3NT+1 N DA")
        before = revision(session)
        again = send(session, row, ns="1", ew="8", text="3NT+1 N DA")
        assert (again.status_code, again.json()) == (200, first.json())
        assert revision(session) == before
        stored = first_row(session)
        assert (stored.score, stored.lead, stored.version) == (430, "DA", first.json()["version"])


def test_a_line_that_has_moved_on_is_not_overwritten(send, mitchell):
    seen = first_row(mitchell)
    send(mitchell, seen, text="430")
    for stale in ({"text": "450"}, {"remove": True}):
        assert send(mitchell, seen, **stale).status_code == 409
    assert send(mitchell, ns="1", ew="8", text="450").status_code == 409
    assert first_row(mitchell).score == 430
    send(mitchell, first_row(mitchell), remove=True)
    assert "removed" in send(mitchell, seen, text="450").json()["message"]


def test_an_average_is_typed_over_but_a_directors_ruling_is_not(send, mitchell):
    send(mitchell, first_row(mitchell), text="a+-")
    row = first_row(mitchell)
    assert (row.status, row.ruling) == ("not_played", Ruling.artificial(60, 40))
    send(mitchell, row, text="430")
    row = first_row(mitchell)
    assert (row.score, row.ruling) == (430, None)

    row.ruling, row.ruling_reason = Ruling.artificial(40, 60), "Slow play"
    row.save()
    line = send(mitchell, first_row(mitchell), text="450").json()["board"]["lines"][0]
    assert (line["text"], "Slow play" in line["ruling"]) == ("450", True)
    assert send(mitchell, first_row(mitchell), text="a").status_code == 422
    assert first_row(mitchell).ruling == Ruling.artificial(40, 60)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ({"text": "620"}, "can't be scored"),
        ({"text": "S+"}, "no contract on the line above"),
        ({"ew": "99"}, "no pair 99"),
        ({"ew": "x"}, "not a pair number"),
        ({"ew": ""}, "number is missing"),
        ({"ew": "1"}, "against itself"),
        ({"version": "new"}, "cannot be read"),
    ],
)
def test_refusals_name_the_cause(send, mitchell, line, words):
    before = revision(mitchell)
    response = send(mitchell, first_row(mitchell), **{"text": "430"} | line)
    assert (response.status_code, words in response.json()["message"]) == (422, True)
    assert revision(mitchell) == before


def test_a_refusal_does_not_quote_a_huge_line(send, mitchell):
    for cell in ("ns", "ew", "text"):
        response = send(mitchell, first_row(mitchell), **{cell: "x" * 64_000})
        assert len(response.json()["message"]) < 200


def test_refusals_and_history_name_the_section(send, mitchell):
    row = first_row(mitchell)
    add_section(mitchell, None, NoMovement(3))
    assert "no pair A99" in send(mitchell, row, ew="99", text="430").json()["message"]
    send(mitchell, query="?section=B", ns="1", ew="2", text="110")
    assert mitchell.changes.filter(summary__startswith="Board 1 in section B, 1 v 2").exists()
    twice = send(mitchell, query="?section=B", ns="1", ew="3", text="110")
    assert "Pair B1 would be counted twice" in twice.json()["message"]


def test_typed_pairs_come_and_go_unless_they_have_names(send, unmoved, club):
    def numbers():
        return sorted(unmoved.pairs.values_list("number", flat=True))

    send(unmoved, ns="1", ew="22", text="430")
    assert "counted twice" in send(unmoved, ns="3", ew="1", text="420").json()["message"]
    send(unmoved, first_row(unmoved), ew="2", text="430")
    assert numbers() == [1, 2]
    with editing(unmoved):
        unmoved.pairs.filter(number=1).update(first_player=Player.objects.create(club=club))
    send(unmoved, first_row(unmoved), remove=True)
    assert numbers() == [1]


def test_entry_opens_at_the_first_unfinished_board(send, as_scorer, unmoved):
    def opens(query=""):
        return as_scorer.get(unmoved.url("enter-next") + query).url

    assert opens() == unmoved.url("enter", 1)
    for board, ns in ((1, 1), (1, 3), (2, 1), (3, 1), (3, 3)):
        send(unmoved, board=board, ns=str(ns), ew=str(ns + 1), text="110")
    assert opens() == unmoved.url("enter", 2)

    add_section(unmoved, None, NoMovement(3))
    send(unmoved, query="?section=B", ns="1", ew="2", text="110")
    assert opens("?section=B") == unmoved.url("enter", 2) + "?section=B"
    assert unmoved.rows.filter(ns__section__letter="B").count() == 1
    assert as_scorer.get(unmoved.url("enter", 1) + "?section=C").status_code == 404

    with editing(unmoved):
        unmoved.boards.all().delete()
    assert "has no boards" in as_scorer.get(unmoved.url("enter-next")).text


def test_the_plain_form_shows_both_values_before_it_overwrites(send, as_scorer, mitchell):
    row = first_row(mitchell)
    send(mitchell, row, text="430")
    form = {"1-ns": "1", "1-ew": "8", "1-text": "450", "1-id": row.pk, "1-was": "1|8|"}
    page = as_scorer.post(mitchell.url("enter", 1), form | {"1-version": row.version})
    assert "1 v 8, 430" in page.text
    assert 'value="450"' in page.text
    assert first_row(mitchell).score == 430
    shown = page.context["form"].lines[0].typed.version
    as_scorer.post(mitchell.url("enter", 1), form | {"1-version": shown})
    assert first_row(mitchell).score == 450


def test_a_line_is_not_saved_through_another_boards_address(send, mitchell):
    assert send(mitchell, first_row(mitchell), board=2, text="110").status_code == 409
    assert not mitchell.rows.exclude(score=None).exists()


def test_a_typed_pair_with_a_penalty_outlasts_its_line(send, unmoved):
    send(unmoved, ns="1", ew="2", text="430")
    unmoved.penalties.create(pair=unmoved.pairs.get(number=2))
    send(unmoved, first_row(unmoved), remove=True)
    assert [pair.number for pair in unmoved.pairs.all()] == [2]
    assert unmoved.penalties.count() == 1


def test_a_movements_pair_outlasts_its_last_line(send, mitchell):
    with editing(mitchell):
        mitchell.rows.exclude(board__number=1).delete()
    assert send(mitchell, first_row(mitchell), remove=True).status_code == 200
    assert mitchell.pairs.count() == 14


def test_the_travellers_heading_names_its_section_if_there_are_several(as_scorer, mitchell):
    def heading(query=""):
        page = as_scorer.get(mitchell.url("enter", 1) + query).text
        return page.partition('class="sheet-title"')[2].partition("</div>")[0]

    assert "Section" not in heading()
    add_section(mitchell, None, NoMovement(2))
    assert "Section B" in heading("?section=B")
