"""What the director reads out and hands out, at teams, a Swiss and an individual."""

from scoring.models import editing
from scoring.printing.sheets import sheet_html, stationery_for
from tests.events import nights
from tests.pages import pdf_pages, text_of


def printed(session, sheet):
    return text_of(sheet_html(session, sheet, ""))


def test_a_whist(as_scorer, club):
    session = nights.start_whist(club)
    briefing = text_of(as_scorer.get(session.url("briefing")))
    assert "East-West go down 2 tables and the boards down 1 table" in briefing
    assert "Do not compare scores" in briefing
    assert "one copy of the boards. Table 1 3–4 Table 2 5–6" in briefing
    # Table 1 sees team 3 on set 2, and then team 5 on set 3.
    assert "1 1 3 3–4 Stay Table 4 EW 2 1 5 5–6" in printed(session, "table-cards")
    assert list(stationery_for(session)) == ["table-cards", "blank-match-cards", "blank-travellers"]
    assert as_scorer.get(session.url("sheet", "guide-cards")).status_code == 404


def test_cards_go_by_the_team_that_a_pair_plays_for(as_scorer, club):
    session = nights.start_whist(club)
    with editing(session):
        session.entrants.filter(number=3).update(number=9)
        session.pairs.filter(plays_for="3").update(plays_for="9")
    assert "1 1 9 3–4 Stay" in printed(session, "table-cards")
    assert "EW score 1 9 " in printed(session, "blank-travellers")
    assert "where the movement cards say" in text_of(as_scorer.get(session.url("briefing")))


def test_a_round_robin_swaps_boards_and_has_byes(as_scorer, club):
    session = nights.start_round_robin(club, 5, 4)
    briefing = text_of(as_scorer.get(session.url("briefing")))
    assert "You need 2 copies" in briefing
    assert "Table 2 1–2 Swap with table 5" in briefing
    assert "Table 5 3–4 Swap with table 2" in briefing
    assert "Who sits out Round 1 1 Round 2 2" in briefing
    cards = printed(session, "table-cards")
    assert (cards.count("Bye"), cards.count("Swap boards with table")) == (5, 20)
    assert len(pdf_pages(as_scorer.get(session.url("sheet", "blank-match-cards")))) == 1


def test_a_swiss_says_how_it_is_drawn(as_scorer, club):
    teams = nights.start_swiss_teams(club, 7, 3, 6, odd_side="short")
    briefing = text_of(as_scorer.get(teams.url("briefing")))
    assert "3 rounds of 6 boards" in briefing
    assert "Three teams play a short triangle" in briefing
    assert "table-cards" not in stationery_for(teams)
    pairs = nights.start_swiss_pairs(club, 9, 3, 2, lagged_draw=True)
    briefing = text_of(as_scorer.get(pairs.url("briefing")))
    assert "a round earlier. One pair has a bye each round, worth 60%" in briefing
    assert "You need 2 copies" in briefing


def test_an_individual(as_scorer, club):
    session = nights.start_individual(club)
    nights.name_everybody(session, each=1)
    club.players.filter(name="Ann Baker").update(hidden=True)
    briefing = text_of(as_scorer.get(session.url("briefing")))
    assert "Tables 1 and 2 share boards" in briefing
    assert "West 1 8 1 5 7 2 2 6 4 3" in briefing
    guides = printed(session, "guide-cards")
    assert "Player 1 Ann Abbot Round Table Seat Boards Partner 1 1 South 1–2 8 Ann Hill" in guides
    assert "Baker" not in guides
    assert "Boards 1 8 1 5 7 1–2" in printed(session, "table-cards")
    assert "EW score 2-6 4-3 8-1 5-7" in printed(session, "blank-travellers")


def test_a_guide_card_says_when_to_sit_out(club):
    assert "Partner 1 Sit out 2" in printed(nights.start_individual(club, 13), "guide-cards")
