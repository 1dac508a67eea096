import datetime
import re

from django.utils import timezone
from playwright.sync_api import expect

from scoring.actions.live.play import end_play
from scoring.actions.sessions import publish
from scoring.models import Play
from tests.desk import type_scores

LOOK_AGAIN = "() => dispatchEvent(new Event('online'))"
PATIENCE = 40_000  # a look that is under way ignores that, and the next is ten seconds later


def test_it_follows_the_night_from_the_clock_to_the_results(new_page, live):
    Play.objects.update(clock_round=1, ends_at=timezone.now() + datetime.timedelta(minutes=50))
    page = new_page(viewport={"width": 320, "height": 568})
    page.clock.set_fixed_time(datetime.datetime(2001, 1, 1, tzinfo=datetime.UTC))
    page.goto(live.get_absolute_url())
    expect(page.get_by_role("timer")).to_contain_text(
        re.compile(r"^4\d:\d\d|^50:00"), timeout=PATIENCE
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 320

    type_scores(live, 1, [420, 450, -50])
    page.evaluate(LOOK_AGAIN)
    expect(page.get_by_text("3 of 98 results in")).to_be_visible(timeout=PATIENCE)

    end_play(live, None)
    page.evaluate(LOOK_AGAIN)
    expect(page.get_by_text("Play has ended")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_text("Who sits where")).to_be_hidden()

    publish(live, None)
    page.evaluate(LOOK_AGAIN)
    expect(page.get_by_role("link", name="Travellers")).to_be_visible(timeout=PATIENCE)
