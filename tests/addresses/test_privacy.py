"""No address reaches a public page or an export, and erasing leaves none."""

import io
import zipfile

import pytest
from django.apps import apps

from scoring.actions.erasing import erase_player
from scoring.actions.uploads import receive
from scoring.models import Mail, Upload, User
from scoring.views.downloads import EXPORTS
from tests.addresses.steps import ADA, ask, import_list, sent_to, subscribe
from tests.page_forms import open_form
from tests.routes import addresses_in


def spread(session, client, as_scorer):
    """Puts an address with “quokka” in it wherever one can be."""
    import_list(session.club, f"Name,Email,Send results\nAda Birch,{ADA},yes\n")
    ada = session.club.players.get(name="Ada Birch")
    ask(client, ada)
    ask(client, ada, "quokka2@example.org")
    for pair, email in (("1", "quokka3@example.org"), ("2", ADA)):
        form = open_form(client, session.url("query-score", pair))
        form.send(board=1, text=f"Write to {ADA}", email=email)
        answering = session.url("answer-query", session.queries.latest("pk").pk)
        open_form(as_scorer, answering).send(outcome="decline", answer="It stands.")
    assert Mail.objects.count() == 3


def shows_an_address(response):
    data = response.getvalue()
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
    return b"quokka" in data.lower().replace(b"\0", b"")


def test_no_route_or_export_shows_an_address(seven_tables, scorer, client, as_scorer):
    routes = addresses_in(seven_tables, scorer)
    spread(seven_tables, client, as_scorer)
    User.objects.update(email="quokka4@example.org")
    routes |= {name: seven_tables.url("export", name) for name in EXPORTS}
    pages = {name: url for name, url in routes.items() if not url.endswith(".pdf")}

    def showing(visitor):
        return {name for name, url in pages.items() if shows_an_address(visitor.get(url))}

    assert showing(client) == set()
    for_staff = {"edit-player", "address-requests", "own-address", "score-queries"}
    assert showing(as_scorer) - {"outbox"} == for_staff


@pytest.mark.django_db(transaction=True)
def test_erasing_leaves_no_address(seven_tables, ada, client, as_scorer):
    spread(seven_tables, client, as_scorer)
    receive(ada.club, "waiting.csv", f"Name,Email\nMrs Oak,{ADA}\n".encode())
    other = ada.club.players.create(name="Cy Dunn")
    subscribe(other, "cy@example.org")
    erase_player(ada)
    for model in apps.get_models():
        assert "quokka" not in str(list(model._base_manager.values_list())), model
    assert not any(b"quokka" in upload.data for upload in Upload.objects.all())
    assert sent_to(other) == "cy@example.org"
