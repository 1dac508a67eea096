"""Whether a user name is free for a club to give out."""

from scoring.bridge.refusal import Refusal
from scoring.models import Change, Club, User

TAKEN = "That user name is taken. Choose another."


def removed_login(club: Club | None, name: str) -> User | None:
    """The user to let back in under this name, or None if it is new. Refuses a name in use."""
    user = User.objects.filter(username__iexact=name).first()
    if user is None:
        return None
    work = Change.objects.filter(user=user)
    if club and user.memberships.filter(club=club).exists():
        raise Refusal(f"That user name is taken: {user} has a login here already.")
    has_worked_here = club is not None and work.filter(session__club=club).exists()
    # Otherwise one club's director could take over a name that another club's history shows.
    if not has_worked_here and (user.memberships.exists() or work.exists()):
        raise Refusal(TAKEN)
    return user
