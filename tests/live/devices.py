"""A device that speaks the table's protocol, with no cookies and with CSRF checks on."""

import secrets

from django.test import Client

from scoring.actions.live.results import SentResult, receive
from scoring.models import Source


class Device:
    def __init__(self, session, table, section="A"):
        self.session, self.secret = session, secrets.token_hex(12)
        self.client = Client(enforce_csrf_checks=True)
        self.go_to(table, section)

    def go_to(self, table, section="A"):
        self.table = self.session.live_tables.get(section=section, number=table)
        self.address, self.round = self.table.card.get_absolute_url(), 1
        return self

    def poll(self, etag=""):
        return self.client.get(f"{self.address}state.json", headers={"If-None-Match": etag})

    def state(self):
        return self.poll().json()

    def ask(self, path, **sent):
        usual = {"session": self.session.get_absolute_url(), "round": self.round}
        body = usual | {"device": self.secret} | sent
        return self.client.post(f"{self.address}{path}/", body, "application/json")

    def join(self, round_=1):
        self.round = round_
        response = self.ask("join")
        assert response.status_code == 200, response.json()
        return self

    def enter(self, round_, board, text="4S= N", replaces=""):
        sent = SentResult(secrets.token_hex(8), round_, board, text, replaces=replaces)
        receive(self.table, sent, Source.PHONE)
        return sent.key

    def play(self, *rounds):
        for each in self.state()["rounds"]:
            for board in each["boards"] if each["round"] in rounds else ():
                self.enter(each["round"], board["number"])


def refusal(response):
    return response.status_code, response.json().get("why")
