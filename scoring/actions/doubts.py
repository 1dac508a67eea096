"""Accepting what the check doubts, and thinking again."""

from scoring.actions.sessions import publish
from scoring.bridge.doubts import current_key
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, User, editing
from scoring.queries.check import check_of


def accept_doubt(session: ClubSession, user: User | None, key: str) -> None:
    with editing(session, user, "Accepted a doubt", "doubt.accept") as edit:
        check = check_of(edit.session)
        key = current_key(key)
        if key not in {doubt.key for doubt in check.open + check.accepted}:
            raise Refusal("That has changed since you read it, so it was not accepted.")
        _store(edit.session, {*edit.session.accepted_doubts, key})


def reopen_doubt(session: ClubSession, user: User | None, key: str) -> None:
    with editing(session, user, "Reopened a doubt", "doubt.reopen") as edit:
        stored = edit.session.accepted_doubts
        _store(edit.session, {each for each in stored if current_key(each) != current_key(key)})


def accept_all_and_publish(session: ClubSession, user: User | None, fingerprint: str) -> None:
    """`fingerprint` is that of the list the scorer read, so nothing is accepted unseen."""
    with editing(session, user) as edit:
        check = check_of(edit.session)
        if check.open and check.fingerprint != fingerprint:
            raise Refusal("The list has changed since you read it. Look through it again.")
        if edit.session.is_published:
            edit.describe("Accepted every doubt", "doubt.accept")
        edit.describe("Published the results", "session.publish")
        _store(edit.session, {*edit.session.accepted_doubts, *(doubt.key for doubt in check.open)})
        publish(session, user)


def _store(session: ClubSession, keys: set[str]) -> None:
    session.accepted_doubts = sorted(keys)
    session.save()
