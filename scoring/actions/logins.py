"""Failed logins, which django-axes counts in the database for each name and address."""

from axes.models import AccessAttempt


def counted_name(name: str) -> str:
    """One spelling for all that a login accepts. Through capitals, as PostgreSQL compares them."""
    return name.upper().casefold()


def forget_failed_logins(name: str) -> None:
    AccessAttempt.objects.filter(username=counted_name(name)).delete()
