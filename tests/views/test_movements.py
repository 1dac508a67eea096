import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from scoring.actions.sections import NoMovement, add_section
from scoring.bridge.movements.validation import validate
from tests.formats.test_movement_table import HOWELL
from tests.views.test_new_session import ADDRESS as NEW_SESSION
from tests.views.test_new_session import ANSWERS

ADDRESS = "/clubs/riverside/movements/"


def upload(client, text=HOWELL, name="Blue cards"):
    file = SimpleUploadedFile("cards.csv", text.encode())
    return client.post(ADDRESS, {"name": name, "file": file}, follow=True)


def seats(session):
    return set(session.rows.values_list("board__number", "ns__number", "ew__number"))


def test_upload_use_download_and_delete(as_scorer, club):
    assert "Table 2" in upload(as_scorer).text
    pk = club.movements.get().pk
    assert as_scorer.get(f"{ADDRESS}{pk}/table.csv").text.split() == HOWELL.split()

    as_scorer.post(NEW_SESSION, ANSWERS | {"movement": f"saved-{pk}", "tables": "x"})
    as_scorer.post(f"{ADDRESS}{pk}/delete/")
    session = club.sessions.get()
    assert not club.movements.exists()
    assert (session.sections.get().movement.name, session.rules.winners) == ("Blue cards", 1)
    assert {(1, 4, 1), (9, 1, 2)} < seats(session)
    assert as_scorer.get(NEW_SESSION).context["layout_form"]["movement"].value() == "mitchell"


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (HOWELL.replace("7-9", "1-3"), "Red cards", "Line 6: "),
        ("", "Red cards", "The file is empty"),
        (HOWELL, "blue CARDS", "already has a movement"),
    ],
)
def test_a_refused_upload_keeps_the_name(as_scorer, club, text, name, message):
    upload(as_scorer)
    page = upload(as_scorer, text, name).text
    assert message in page
    assert f'value="{name}"' in page
    assert club.movements.count() == 1


def test_any_movement_downloads_as_a_template(as_scorer):
    table = as_scorer.get(f"{ADDRESS}download/", ANSWERS).text.split()
    assert (table[:2], len(table)) == (["round,table,ns,ew,boards", "1,1,1NS,1EW,1-2"], 50)


def test_another_club_cannot_reach_it(as_scorer, as_outsider, club):
    upload(as_scorer)
    pk = club.movements.get().pk
    assert as_outsider.post(f"/clubs/hilltop/movements/{pk}/delete/").status_code == 404
    answers = ANSWERS | {"movement": f"saved-{pk}"}
    assert "Choose one of these" in as_outsider.post("/clubs/hilltop/sessions/new/", answers).text


def test_a_real_howell_is_saved_and_played_again(as_scorer, club, howell):
    address = howell.url("save-movement", "A")
    assert "were inferred" in as_scorer.get(address).text
    assert "were inferred" in as_scorer.post(address, {"name": "Tuesday"}, follow=True).text
    saved = club.movements.get()
    assert (saved.movement.rounds, validate(saved.movement).errors) == (11, [])
    as_scorer.post(NEW_SESSION, ANSWERS | {"movement": f"saved-{saved.pk}"})
    assert seats(club.sessions.latest("pk")) == seats(howell)
    assert club.sessions.count() == 2


def test_known_rounds_are_not_called_inferred(as_scorer, mitchell):
    page = as_scorer.get(mitchell.url("save-movement", "A")).text
    assert ("Table 7" in page, "inferred" in page) == (True, False)


def test_an_empty_section_has_nothing_to_save(as_scorer, club, mitchell):
    add_section(mitchell, None, NoMovement(14))
    response = as_scorer.post(mitchell.url("save-movement", "B"), {"name": "Nothing"})
    assert "Nobody is seated yet" in response.text
    assert not club.movements.exists()
