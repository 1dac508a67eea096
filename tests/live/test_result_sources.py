"""Phones, Bridgemates and the keyboard in one session."""

import pytest

from scoring.actions.live.held import accept_entry
from scoring.actions.live.results import SentResult, Verdict, receive
from scoring.actions.rulings import give_ruling
from scoring.actions.travellers import MovedOn
from scoring.actions.undo import undo
from scoring.bridge.refusal import Refusal
from scoring.bridge.rulings import Ruling
from scoring.models import Source
from scoring.queries.live.entries import waiting_entries
from scoring.queries.live.sources import sources_on_board
from tests.live.tables import Table, type_on


@pytest.fixture
def table(live):
    return Table(live, 1)


def bridgemate(table, key, text, round_=1, board=1):
    sent = SentResult(key, round_, board, text)
    return receive(table.live_table, sent, Source.BRIDGEMATE).verdict


def test_a_bridgemate_corrects_and_erases_its_own_result_at_any_time(table):
    bridgemate(table, "later", "3NT= S", 2, 3)
    seen = []
    for key, text in enumerate(["4S= N", "A6040", "NP", "P", "", "4S-1 N"]):
        assert bridgemate(table, str(key), text) is Verdict.COMMITTED
        seen.append((str(table.line().result), table.line().ruling))
    assert seen == [
        ("4S= by N, NS 420", None),
        ("not played", Ruling.artificial(60, 40)),
        ("not played", None),
        ("passed out", None),
        ("no result", None),
        ("4S-1 by N, EW 50", None),
    ]


def test_a_bridgemates_old_erasure_is_not_done_again(table):
    for key, text in [("1", "4S= N"), ("2", ""), ("3", "4S+1 N"), ("1", "4S= N"), ("2", "")]:
        bridgemate(table, key, text)
    assert table.line().score == 450


OTHERS = {
    "typed": lambda table: type_on(table.line(), "420"),
    "phone": lambda table: table.enter(),
    "corrected": lambda table: (bridgemate(table, "0", "P"), type_on(table.line(), "420")),
    "ruled": lambda table: (
        bridgemate(table, "0", "4S= N"),
        give_ruling(table.line(), None, Ruling.artificial(60, 60), "Noise"),
    ),
}


@pytest.mark.parametrize("other", OTHERS)
def test_a_bridgemate_overwrites_nobody_else(live, table, other):
    OTHERS[other](table)
    assert bridgemate(table, "same", "4S= N") is Verdict.COMMITTED
    assert [bridgemate(table, text or "erase", text) for text in ("P", "")] == [Verdict.CLASHED] * 2
    assert table.line().score == 420
    assert [each.words for each in waiting_entries(live)] == ["passed out", "erase the result"]


def test_a_bridgemates_impossible_result_is_held(live, table):
    assert bridgemate(table, "1", "4S= N", board=9) is Verdict.HELD
    assert waiting_entries(live)[0].device == "Bridgemate at table A1"


def test_a_bridgemates_unreadable_result_is_held_and_erases_nothing(live, table, client):
    bridgemate(table, "1", "4S= N")
    assert [bridgemate(table, "2", "9Z by Q") for _ in range(2)] == [Verdict.HELD] * 2
    (waiting,), row = waiting_entries(live), table.line()
    assert (waiting.words, row.score) == ("“9Z by Q”", 420)
    with pytest.raises(Refusal, match="cannot be read"):
        accept_entry(live, None, waiting.entry.pk, row.pk, row.version)
    assert client.get(table.address.replace("results/", "state.json")).status_code == 200


def test_the_history_says_where_each_result_came_from(live, table, scorer, as_scorer):
    table.enter()
    bridgemate(Table(live, 2), "1", "P", board=3)
    type_on(table.line(1, 1), "620", scorer)
    page = as_scorer.get(live.url("history")).text
    for author in ("phone at table A1", "Bridgemate at table A2", "sam"):
        assert page.count(f" · {author}</p>") == 1


def test_a_line_has_its_own_history(live, table, scorer, director, as_scorer):
    table.enter()
    type_on(table.line(), "450", scorer)
    undo(live, director, table.line().version)
    give_ruling(table.line(), director, Ruling.artificial(60, 40), "Noise")
    assert [(x.words, x.how) for x in sources_on_board(live, 1)[table.line().pk]] == [
        ("4S= by N, NS 420", "undo by dora"),
        ("NS 450", "entered by sam"),
        ("4S= by N, NS 420", "from the phone at table A1"),
    ]
    page = as_scorer.get(live.url("board-desk", 1)).text
    assert "was 4S= by N, NS 420, from the phone at table A1" in page


def test_a_paper_night_shows_no_sources(mitchell, scorer):
    type_on(mitchell.rows.filter(board__number=1).first(), "420", scorer)
    assert sources_on_board(mitchell, 1) == {}


def test_a_scorer_is_told_which_table_got_there_first(table):
    as_seen = table.line()
    table.enter(lead="DA")
    with pytest.raises(MovedOn) as clash:
        type_on(as_seen, "450")
    assert str(clash.value) == "The phone at table A1 has saved this line as 1 v 8, 4S= N DA."


@pytest.mark.parametrize("typed", ["420", "4S= N"])
def test_a_scorer_who_types_what_the_table_sent_has_no_clash(table, typed):
    as_seen = table.line()
    table.enter(lead="DA")
    type_on(as_seen, typed)
    assert table.line().lead == "DA"


def test_a_polling_table_sees_an_undo_and_an_accepted_result(live, table, client):
    def poll():
        address = table.address.replace("results/", "state.json")
        response = client.get(address, headers={"If-None-Match": tags[-1]})
        tags.append(response["ETag"])
        return response.json()["boards"][0]["id"]

    tags = ['"none"']
    first, second = table.enter(), table.entry(tricks=11)
    assert poll() == first["id"]
    table.send(second)
    undo(live, None, table.line().version)
    assert poll() is None
    row = table.line()
    accept_entry(live, None, waiting_entries(live)[0].entry.pk, row.pk, row.version)
    assert poll() == second["id"]
