"""A real SMTP server on loopback, which accepts, refuses or hangs as it is told."""

import asyncio
import socket
import threading
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller


class MailServer:
    def __init__(self):
        self.raw, self.refusals, self.data_reply = [], {}, "250 OK"
        self.reached, self.answers, self.received = (threading.Event() for _ in range(3))
        self.answers.set()

    @property
    def messages(self):
        return [message_from_bytes(each, policy=policy.default) for each in self.raw]

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.reached.set()
        while not self.answers.is_set():
            await asyncio.sleep(0.01)
        if self.data_reply.startswith("250"):
            self.raw.append(envelope.content)
            self.received.set()
        return self.data_reply


@pytest.fixture
def listener(settings):
    """A port of our own, which refuses connections until something listens on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = held.getsockname()
        settings.DEFAULT_FROM_EMAIL = "Riverside <results@example.org>"
        yield held


@pytest.fixture
def smtp(listener, settings):
    listener.close()
    server = MailServer()
    controller = Controller(server, "127.0.0.1", settings.EMAIL_PORT, ready_timeout=60)
    controller.start()
    yield server
    server.answers.set()
    controller.stop()
