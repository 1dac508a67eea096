import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from scoring.actions.sections import NoMovement
from scoring.actions.sessions import start_session
from scoring.bridge.rules import Rules
from tests.browser.door import Door
from tests.cast import TUESDAY
from tests.conftest import logged_in

# Playwright keeps an event loop running in this thread, which Django mistakes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    # Chromium draws parts of its own window as web pages, a process each, even when headless.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "PreloadTopChromeWebUI,WebUIReloadButton,InitialWebUI,SpareRendererForSitePerProcess,"
    "RenderDocument,PaintHolding,HttpsUpgrades,Translate",
]
# This machine under a name that is no secure context, like a laptop on a club's wifi.
HALL_HOST = "laptop.test"
IN_THE_HALL = [f"--host-resolver-rules=MAP {HALL_HOST} 127.0.0.1", "--no-proxy-server"]


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    assert path, "Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET + IN_THE_HALL)


@pytest.fixture(scope="session")
def door(live_server):
    server = live_server.thread.httpd
    server.set_app(Door(server.get_app()))
    return server.get_app()


@pytest.fixture
def server_url(door, live_server, transactional_db):
    """Use this and never `live_server`, which answers only while a test holds its door open."""
    with door.opened():
        yield live_server.url


@pytest.fixture
def new_page(browser, server_url):
    """Opens a browser of its own, logged in and at their club's page if given a user.

    A script error, or a breach of the content security policy, fails the test.
    """
    contexts, errors = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            errors.append(message.text)

    def open_page(user=None, at_club=True, **options):
        context = browser.new_context(base_url=server_url, **options)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", note_breach)
        contexts.append(context)
        page = context.new_page()
        if user:
            cookie = logged_in(user).cookies["sessionid"]
            context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": server_url}])
        if user and at_club:
            page.goto(user.memberships.first().club.get_absolute_url())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page, scorer):
    return new_page(scorer, at_club=False)


@pytest.fixture
def unmoved(club):
    layout = NoMovement(2)
    return start_session(club, None, title="Pairs", date=TUESDAY, rules=Rules(), layout=layout)
