import datetime

import pytest

from scoring.actions.movements import save_movement
from scoring.actions.sections import NoMovement, add_section
from scoring.actions.sessions import start_session
from scoring.bridge.movements.catalogue import Spec, build
from tests.page_forms import forms_in, open_form


@pytest.fixture
def start(club):
    def started(layout):
        day = datetime.date(2025, 3, 10)
        return start_session(
            club, None, title="Pairs", date=day, rules=club.rules, layout=layout, setup={}
        )

    return started


def test_each_section_has_its_own_briefing(start, as_scorer):
    session = start(build(Spec("skip", 6, 5, 2)))
    add_section(session, None, build(Spec("relay", 4, 4, 3)))
    first, second = as_scorer.get(session.url("briefing")).text.split("Section B: ")
    assert "After round 3, East-West skip a table" in first
    assert "Tables 1 and 4 share boards." in second


def test_the_next_step_is_the_names(start, as_scorer):
    session = start(build(Spec("mitchell", 3)))
    page = as_scorer.get(session.url("briefing")).text
    assert f'class="button primary" href="{session.url("names")}"' in page


def test_with_no_movement_the_next_step_is_the_scores(start, as_scorer):
    session = start(NoMovement(12, False))
    page = as_scorer.get(session.url("briefing")).text
    assert f'class="button primary" href="{session.url("enter-next")}"' in page


def test_a_removed_pair_leaves_a_sit_out(start, as_scorer):
    session = start(build(Spec("mitchell", 5)))
    pair = session.pairs.get(line="NS", number=2)
    open_form(as_scorer, session.url("remove-pair", pair.pk)).send("Remove")
    assert "Table 2 has no North-South pair." in as_scorer.get(session.url("briefing")).text


def test_a_saved_movement_has_the_offers_measure_of_fairness(club, as_scorer):
    saved = save_movement(club, "Blue", build(Spec("mitchell", 7, arrow_switch=1)))
    page = as_scorer.get(f"/clubs/{club.slug}/movements/{saved.pk}/").text
    assert "Very fair: 90 out of 100." in page


@pytest.mark.parametrize("spec", [Spec("web", 7, 5, 1), Spec("hesitation", 4, 5, 1, 1)])
def test_the_form_for_changing_describes_the_movement_as_it_is(start, as_scorer, spec):
    session = start(build(spec))
    preview = open_form(as_scorer, session.url("change-movement", "A")).send("Show")
    assert preview.context["form"].layout == build(spec)


def test_changing_the_movement_to_an_offer(start, as_scorer):
    session = start(build(Spec("mitchell", 5, 5, 2)))
    address = session.url("change-movement", "A")
    page = open_form(as_scorer, address).send("Suggest", pairs=8, about_boards=14)
    key = page.context["chooser"].keyed_offers[0][0]
    page = as_scorer.post(address, forms_in(page)[0].values | {"offer": key})
    assert session.sections.get().movement.name == "Mitchell"
    forms_in(forms_in(page)[0].send("Show"))[0].send("Save")
    assert session.sections.get().movement == build(Spec("howell", 4, 7, 2))


def test_the_chooser_heeds_the_clubs_wishes(start, as_scorer):
    form = open_form(as_scorer, start(build(Spec("mitchell", 3))).url("new-section"))
    page = form.send("Suggest", pairs=40, wanted_winners="1", board_copies="1")
    movement = page.context["chooser"].offers[0].movement
    assert (movement.winners, movement.copies) == (1, 1)
