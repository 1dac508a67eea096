"""The two ways in which a session hears from Bridgemates. Neither record holds a name."""

import uuid

from django.db import models
from django.utils import timezone

from scoring.models.session import ClubSession
from scoring.models.upload import Upload

PROBLEM_LENGTH = 500


class FollowedFile(models.Model):
    """How far `clubscore follow` has got with a .bws file."""

    session = models.OneToOneField(ClubSession, models.CASCADE, related_name="followed_file")
    upload = models.OneToOneField(Upload, models.SET_NULL, null=True, related_name="+")
    place = models.CharField(max_length=64)  # a hash of its path
    # The latest row of results, by which a copy is known to be earlier, later or another night's.
    last_row = models.BigIntegerField(default=0)
    last_mark = models.CharField(max_length=64, blank=True)
    deals = models.JSONField(default=dict)  # as the file last had them, by board
    seen_at = models.DateTimeField(default=timezone.now)
    is_stopped = models.BooleanField(default=False)
    problem = models.CharField(max_length=PROBLEM_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"The file of {self.session}"


def new_guid() -> str:
    return uuid.uuid4().hex.upper()


class ConnectorLink(models.Model):
    """A session that staff have sent to the Bridgemates, through the Data Connector."""

    class State(models.TextChoices):
        ASKED = "asked"  # the devices are to be cleared and given this session
        UNSURE = "unsure"  # that was tried, and no answer is recorded
        RUNNING = "running"
        OVER = "over"  # the devices have been given another session

    session = models.OneToOneField(ClubSession, models.CASCADE, related_name="connector_link")
    guid = models.CharField(max_length=32, default=new_guid)
    state = models.CharField(max_length=7, choices=State, default=State.ASKED)
    asked_at = models.DateTimeField(default=timezone.now)
    wants_reconnecting = models.BooleanField(default=False)
    sent = models.JSONField(default=dict)  # only what the connector has accepted
    heard = models.JSONField(default=dict)  # a hash of whom the devices last put in each seat
    claimed_until = models.DateTimeField(null=True)  # by the server that is talking to it
    looked_at = models.DateTimeField(null=True)
    problem = models.CharField(max_length=PROBLEM_LENGTH, blank=True)
    # The last thing that came from the devices and could not be used.
    left_out = models.CharField(max_length=PROBLEM_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"The Bridgemates of {self.session}"
