"""A new password by mail. Django's token dies with the old password, address or last login."""

import re
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator as tokens
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from scoring.actions.logins import forget_failed_logins
from scoring.actions.mail.outbox import queue_mail
from scoring.bridge.refusal import Refusal
from scoring.models import Membership, User

PAUSE = timedelta(minutes=15)  # between two messages to one login
MOST_AN_HOUR_FROM_ONE_CONNECTION = 10


def _reachable() -> QuerySet[User]:
    return User.objects.filter(pk__in=Membership.objects.values("user")).exclude(email="")


@transaction.atomic
def send_reset_link(name: str, connection: str) -> None:
    """It answers alike whether or not there is such a login."""
    counter, now = f"password resets from {connection}".replace(" ", "-"), timezone.now()
    cache.add(counter, 0, 60 * 60)
    if cache.incr(counter) > MOST_AN_HOUR_FROM_ONE_CONNECTION:
        raise Refusal("Too many links have been asked for from here. Try again in an hour.")
    named = _reachable().filter(username__iexact=name).exclude(reset_sent_at__gt=now - PAUSE)
    if not (user := named.select_for_update().first()):
        return
    user.reset_sent_at = now
    user.save(update_fields=["reset_sent_at"])
    path = reverse("reset-password", args=[f"{user.pk}-{tokens.make_token(user)}"])
    text = (
        f"Somebody asked for a new password for the clubscore login {user.username}.\n\n"
        f"If that was you, open this link within an hour. It works once.\n\n"
        f"{settings.PUBLIC_URL}{path}\n\n"
        "If it was not, ignore this message, and your password will stay as it is.\n"
    )
    lifetime = timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)
    queue_mail(None, user.email, "Choose a new clubscore password", text, lifetime=lifetime)


def user_with(key: str) -> User | None:
    parts = re.fullmatch(r"([0-9]{1,9})-(.+)", key)
    user = _reachable().filter(pk=parts[1]).first() if parts else None
    return user if parts and tokens.check_token(user, parts[2]) else None


@transaction.atomic
def reset_password(key: str, password: str) -> None:
    user = user_with(key)
    if user:
        unchanged = User.objects.filter(pk=user.pk, password=user.password)
        user.set_password(password)
        if unchanged.update(password=user.password):
            forget_failed_logins(user.username)
            return
    raise Refusal("This link has just expired, or has been used.")


def set_own_address(user: User, email: str) -> None:
    User.objects.filter(pk=user.pk).update(email=email)
