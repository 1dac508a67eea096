"""A club as a whole: what it holds, and whether any of it has changed."""

from django.db.models import Count, Sum

from scoring.bridge.figures import counted
from scoring.models import Club


def state_of(club: Club) -> tuple[int, ...]:
    """Differs once anything in the club or its sessions has changed. Empty if the club has gone."""
    totals = Club.objects.filter(pk=club.pk).annotate(
        held=Count("sessions"), changes=Sum("sessions__revision", default=0)
    )
    return totals.values_list("revision", "held", "changes").first() or ()


def holdings_of(club: Club) -> str:
    """“12 sessions, 40 players, 1 ladder and 2 logins”."""
    held = {"session": club.sessions, "player": club.players, "ladder": club.ladders}
    listed = ", ".join(counted(records.count(), thing) for thing, records in held.items())
    return f"{listed} and {counted(club.memberships.count(), 'login')}"
