"""What members and staff do with addresses."""

import re

from django.urls import reverse

from scoring.actions.uploads import import_upload, receive
from scoring.models import Address, Mail
from scoring.queries.addresses.subscribers import subscribers
from tests.page_forms import open_form

ADA = "quokka@example.org"


def import_list(club, text):
    import_upload(receive(club, "members.csv", text.encode()), None, publish=False)


def subscribe(player, email=ADA, consent="asked"):
    return Address.objects.create(player=player, email=email, consent=consent)


def sent_to(player):
    return next((address.email for address in subscribers([player.pk]).values()), None)


def page_of(player, name):
    return reverse(name, args=[player.club.slug, player.pk])


def ask(client, player, email=ADA):
    return open_form(client, page_of(player, "ask-for-results")).send(email=email)


def latest_link():
    return re.search(r"https://bridge\.example(/\S+)", Mail.objects.latest("pk").text)[1]
