"""One person is one player, however files write them from week to week."""

import datetime
import json
import random
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.actions.erasing import erase_player
from scoring.actions.importing import import_session
from scoring.actions.merging import merge_players
from scoring.actions.player_details import save_player
from scoring.actions.players import Roll, import_members
from scoring.bridge.engine import score_session
from scoring.bridge.facts import PairFacts, PairKey, PairLine, Person
from scoring.formats.members import read_members
from scoring.formats.reading import Choices, read_session
from scoring.formats.writing import EXPORTS
from scoring.models import FormerName, editing
from scoring.queries.duplicates import likely_duplicates
from scoring.queries.results import results_of
from tests.cast import import_worked

FAULTS = Path(__file__).parent.parent / "faults"
DAY = datetime.date(2026, 3, 16)
JOHN, ADA, FINN = Person("John Smith"), Person("Ada Birch"), Person("Finn Reed")


def facts_of(name):
    return read_session((FAULTS / name).read_bytes(), name, Choices(date=DAY)).facts


def take(club, name):
    if name.endswith(".csv"):
        return import_members(Roll(club), read_members((FAULTS / name).read_bytes(), name)[0])
    return import_session(club, None, facts_of(name), publish=True)


def names_in(facts):
    return [pair.names for pair in facts.pairs]


def pairs(*partnerships):
    return [PairFacts(PairKey("A", PairLine.ALL, n), two) for n, two in enumerate(partnerships, 1)]


def seat(club, *partnerships, answers=None):
    """The first player of each pair, after a night that is stored with those names."""
    roll = Roll(club, answers)
    seats = list(roll.seat(pairs(*partnerships)).values())
    session = import_worked(club, "seven-tables-one-board.csv", date=DAY)
    with editing(session, None, "Entered names"):
        for pair, two in zip(session.pairs.all(), seats, strict=False):
            pair.first_player, pair.second_player = two
            pair.save()
    return [first for first, _ in seats]


def questions(club, *partnerships):
    roll = Roll(club, dry_run=True)
    roll.seat(pairs(*partnerships))
    return roll.questions


def upgrade():
    migration = import_module("scoring.migrations.0006_sort_stored_numbers")
    migration.sort_numbers(apps, SimpleNamespace(connection=connection))


@pytest.fixture
def johns(club):
    return [club.players.create(name="John Smith", national_number=n) for n in ("900001", "900002")]


@pytest.mark.parametrize("step", [1, -1])
def test_files_fill_in_each_number(club, step):
    for name in ["members.csv", "01-club-numbers.bws"][::step]:
        take(club, name)
    edda = club.players.get(name="Edda Ivy")
    assert club.players.count() == 12
    assert (edda.national_number, edda.club_number) == ("900001", "1")


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("prefix", ["", "M00", "7000"])
def test_a_list_of_unlabelled_club_numbers_doubles_nobody(club, prefix, step):
    listed = f"Name,Member No\nEdda Ivy,{prefix}1\nSeth Hazel,{prefix}2\nIris Kale,{prefix}3\n"
    for data in [listed.encode(), (FAULTS / "members.csv").read_bytes()][::step]:
        import_members(Roll(club), read_members(data, "list")[0])
    edda = club.players.get(name="Edda Ivy")
    assert (edda.national_number, edda.club_number) == ("900001", f"{prefix}1")


def test_the_guest_number_identifies_nobody(club):
    take(club, "02-guest-number.csv")
    take(club, "02-guest-number.xml")
    assert club.players.count() == 12
    next_week = names_in(results_of(take(club, "02-guest-number-next-week.xml")).facts)
    assert next_week[1:3] == ["Cleo Yarrow & Iris Kale", "Dev Alder & Hugo Yarrow"]


def test_a_number_shows_until_the_name_is_known(club):
    assert "Dev Alder & No. 900006" in names_in(facts_of("04-number-without-name.xml"))
    session = take(club, "04-number-without-name.xml")
    assert "Dev Alder & No. 900006" in names_in(results_of(session).facts)
    take(club, "members.csv")
    assert "Dev Alder & Hugo Pine" in names_in(results_of(session).facts)
    assert club.players.count() == 12


def test_hyphenated_surnames_are_a_pair():
    assert "Alder & Pine" in names_in(facts_of("11-surnames.pbn"))


def test_a_field_for_one_player_may_be_reversed_or_hold_the_pair():
    text = (FAULTS / "04-number-without-name.xml").read_text()
    text = text.replace("Edda Ivy", "Ivy, Edda").replace("Dev Alder", "Dev Alder, Hugo Pine")
    names = names_in(read_session(text.replace("900006", "").encode(), "night").facts)
    assert (names[0], names[2]) == ("Edda Ivy & Seth Hazel", "Dev Alder & Hugo Pine")


def test_two_lines_in_a_cell_are_two_players():
    table = b'board,ns,ew,score,ns names,ew names\n1,1,2,420,"Al Ray\nBo Li","Birch, Ada"\n'
    reading = read_session(table, "table")
    assert names_in(reading.facts) == ["Al Ray & Bo Li", "Ada Birch"]
    assert "is read as one player, Ada Birch" in reading.warnings[0]


@pytest.mark.parametrize("kind", EXPORTS)
def test_exports_keep_both_numbers_and_a_missing_name(kind):
    facts = facts_of("04-number-without-name.xml")
    players = (Person("", "", None, "7"), Person("Ada Birch", "900044", None, "12"))
    facts = replace(facts, pairs=(replace(facts.pairs[0], players=players), *facts.pairs[1:]))
    again = read_session(EXPORTS[kind].write(score_session(facts), "Club").data, kind).facts
    assert [pair.players for pair in again.pairs] == [pair.players for pair in facts.pairs]


@pytest.mark.parametrize("name", ["Erased player", "Name withheld", "Unnamed player", "Guest"])
def test_a_placeholder_makes_no_player(club, name):
    assert seat(club, (Person(name), ADA)) == [None]
    assert club.players.count() == 1


def test_a_club_number_is_not_somebody_elses_national_one(club):
    club.players.create(name="Ada Birch", national_number="12")
    assert questions(club, (Person("Kit Oak", club_number="12"),)) == []


def test_a_club_number_and_a_first_name_do_not_make_a_match(club):
    pia = club.players.create(name="Pia Reed", club_number="12")
    assert Roll(club).match(Person("Pia Larch", club_number="12")) != pia


def test_a_nameless_number_and_its_owner_are_found_as_duplicates(club):
    ada = club.players.create(name="Ada Birch")
    Roll(club).match(Person("", club_number="7"))
    assert Roll(club).match(Person("Ada Birch", club_number="7")) == ada
    assert [each.why for each in likely_duplicates(club)] == ["The same membership number"]


def test_namesakes_are_asked_about_once_for_a_batch_with_no_write(club, johns):
    roll = Roll(club, dry_run=True)
    with CaptureQueriesContext(connection) as queries:
        for partner in (ADA, FINN):
            roll.next_file()
            roll.seat(pairs((JOHN, partner)))
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    (question,) = roll.questions
    assert [value for value, _ in question.choices] == [*(str(john.pk) for john in johns), "new"]


def test_an_answer_is_remembered(club, johns):
    (question,) = questions(club, (JOHN, ADA))
    assert seat(club, (JOHN, ADA), answers={question.key: str(johns[1].pk)}) == [johns[1]]
    assert questions(club, (JOHN, FINN)) == []
    assert seat(club, (JOHN, FINN)) == [johns[1]]


def test_both_namesakes_in_one_file_are_remembered_by_their_partners(club, johns):
    night = [(JOHN, ADA), (JOHN, FINN)]
    seat(club, *night, answers={questions(club, *night)[0].key: str(johns[1].pk)})
    assert questions(club, *night[::-1]) == []
    assert seat(club, *night[::-1]) == johns


def test_the_other_namesakes_partner_raises_the_question_again(club, johns):
    seat(club, (Person("John Smith", "900001"), FINN))
    seat(club, (JOHN, ADA), answers={questions(club, (JOHN, ADA))[0].key: str(johns[1].pk)})
    assert len(questions(club, (JOHN, FINN))) == 1


def test_with_nobody_to_ask_one_stand_in_serves_every_week(club, johns):
    first = seat(club, (JOHN, ADA))
    roll = Roll(club)
    assert [roll.match(JOHN)] == first
    assert "John Smith is the name of more than one player" in roll.notes[0]
    assert len(questions(club, (JOHN, ADA))) == 1


@pytest.mark.parametrize(
    "written",
    [
        Person("Ada Brich"),
        Person("Birch"),
        Person("Kit Oak", "900001"),
        Person("Ada Birch", "9002"),
    ],
)
def test_a_confirmed_match_is_not_asked_again(club, written):
    ada = club.players.create(name="Ada Birch", national_number="900001")
    (question,) = questions(club, (written,))
    assert Roll(club, {question.key: str(ada.pk)}).match(written) == ada
    assert questions(club, (written,)) == []
    assert Roll(club).match(written) == ada


def test_an_answer_may_name_somebody_who_is_new_in_the_batch(club):
    def plan(answers):
        roll = Roll(club, answers, dry_run=True)
        for name in ("Ada Birch", "Ada Brich"):
            roll.next_file()
            roll.match(Person(name))
        return roll

    (question,) = plan({}).questions
    plan({question.key: question.choices[0][0]}).save()
    assert club.players.get().former_names.get().name == "Ada Brich"


def test_another_clubs_player_is_no_answer(club, johns):
    other = type(club).objects.create(name="Other", slug="other").players.create(name="John Smith")
    (question,) = questions(club, (JOHN,))
    assert Roll(club, {question.key: str(other.pk)}).match(JOHN).club == club


def test_a_former_name_matches_until_it_is_forgotten(club):
    ada = save_player(club, club.players.create(name="Ada Birch"), "Ada Reed", "")
    assert Roll(club).match(ADA) == ada
    save_player(club, ada, "Ada Reed", "", forget=[ada.former_names.get().pk])
    assert Roll(club).match(ADA) != ada


@pytest.mark.parametrize(
    "night",
    [
        [Person("Ada Birch")],
        [Person("Reed, Ada")],
        [Person("A. Reed")],
        [Person("Ada Reed", "900002")],
        [Person("Ada Birch", "900002")],
        [Person("Ada Oak", "900001")],
        [Person("Ada Reed", "900001"), Person("Ada Reed")],
    ],
)
def test_a_hidden_name_stays_hidden(club, night):
    ada = club.players.create(name="Ada Birch", national_number="900001", hidden=True)
    save_player(club, ada, "Ada Reed", "900001")
    seated = seat(club, *((person,) for person in night))
    assert {player.public_name for player in seated} == {"Name withheld"}


def test_a_hidden_players_namesake_is_public_only_by_their_own_number(club, johns):
    club.players.filter(pk=johns[0].pk).update(hidden=True)
    assert seat(club, (Person("John Smith", "900002"), ADA)) == [johns[1]]
    assert seat(club, (JOHN, ADA))[0].hidden


@pytest.mark.parametrize("seed", range(20))
def test_the_same_muddled_file_each_week_stops_adding_players(club, seed):
    dice = random.Random(seed)
    names = ["John Smith", "J Smith", "Jon Smith", "Ada Birch", "Ada Smith", "Guest", ""]

    def somebody():
        national, own = dice.choice(["", "", "900001", "900002"]), dice.choice(["", "", "1", "2"])
        return Person(dice.choice(names), national, club_number=own)

    nights = [pairs(*((somebody(), somebody()) for _ in range(3))) for _ in range(2)]
    counts = []
    for _ in range(4):
        for night in nights:
            seated = [p.pk for two in Roll(club).seat(night).values() for p in two if p]
            assert len(set(seated)) == len(seated)
        counts.append(club.players.count())
    assert counts[-1] == counts[1]


def test_a_stored_short_number_is_exported_as_before_until_a_file_sorts_it(club):
    club.players.create(name="Edda Ivy", national_number="1")
    upgrade()
    session = take(club, "01-club-numbers.bws")
    exported = EXPORTS["json"].write(results_of(session, for_staff=True), "Club").data
    assert ["1", ""] in [pair.get("membership_numbers") for pair in json.loads(exported)["pairs"]]
    take(club, "members.csv")
    edda = club.players.get(name="Edda Ivy")
    assert (edda.national_number, edda.club_number) == ("900001", "1")


def test_members_doubled_by_their_two_numbers_are_found_and_merged(club):
    kept, double = (
        club.players.create(name="Edda Ivy", national_number=n) for n in ("1", "900001")
    )
    upgrade()
    assert len(likely_duplicates(club)) == 1
    edda = merge_players(kept, double)
    assert (edda.national_number, edda.club_number) == ("900001", "1")


def test_a_stored_player_with_only_a_number_shows_it(club):
    club.players.create(name="Unnamed player", national_number="900003")
    upgrade()
    assert club.players.get().name == "No. 900003"


def test_erasing_takes_no_more_queries_for_more_sessions(club):
    def queries_to_erase():
        with CaptureQueriesContext(connection) as queries:
            erase_player(club.players.create(name="Zoe Quill"))
        return len(queries)

    take(club, "11-surnames.pbn")
    few = queries_to_erase()
    for _ in range(3):
        take(club, "11-surnames.pbn")
    assert queries_to_erase() == few


def test_erasing_finds_a_name_that_is_only_in_another_nights_history(club):
    zoe, session = club.players.create(name="Zoe Quill"), take(club, "11-surnames.pbn")
    with editing(session, None, "Gave a penalty"):
        session.penalties.create(pair=session.pairs.first(), reason="Rude to Zoë Quill")
    with editing(session, None, "Removed it"):
        session.penalties.get().delete()
    erase_player(zoe)
    assert "Quill" not in str(list(session.changes.values()))


def test_erasing_forgets_a_name_that_was_taken_for_somebody_else(club):
    club.players.create(name="Ada Quill", national_number="900001")
    Roll(club).match(Person("Zoe Quill", "900001"))
    erase_player(club.players.create(name="Zoe Quill"))
    assert not FormerName.objects.exists()
