"""The buttons of the director's board."""

import re

from django.http import QueryDict

from scoring.actions import doubts
from scoring.actions.live import clock, directing, held
from scoring.bridge.figures import counted
from scoring.bridge.refusal import Refusal
from scoring.models import ClubSession, User

_CLOCK_STEPS = {
    "pause": (clock.pause, "The clock is paused."),
    "resume": (clock.resume, "The clock is running."),
    "more": (clock.add_minute, "The round has a minute more."),
    "less": (clock.take_minute, "The round has a minute less."),
    "put-away": (clock.put_away, "The clock is off the wall and the phones."),
}
_NOT_UNDERSTOOD = "That was not understood, so nothing was done. Reload the page and try again."


def take_step(session: ClubSession, user: User | None, sent: QueryDict) -> str:
    """A button sends `do`, as a verb and what it is about. Returns what to tell the director."""
    verb, _, about = sent.get("do", "").partition(" ")
    match verb:
        case _ if verb in _CLOCK_STEPS:
            step, said = _CLOCK_STEPS[verb]
            step(session, _number(sent.get("seen", "")))
            return said
        case "start":
            number = _number(about or sent.get("round", ""), "Give the round as a whole number.")
            clock.start_round(session, _number(sent.get("seen", "")), number)
            return f"Round {number} has begun."
        case "length":
            minutes = _number(sent.get("minutes", ""), "Give the minutes as a whole number.")
            clock.set_round_minutes(session, minutes)
            return f"A round lasts {counted(minutes, 'minute')}."
        case "show-ranking":
            directing.allow_running_ranking(session, True)
            return "The running ranking is on the wall and the live page."
        case "hide-ranking":
            directing.allow_running_ranking(session, False)
            return "The running ranking is hidden."
        case "answer":
            is_first = directing.answer_call(session, _number(about))
            return "The call is answered." if is_first else "That call was no longer waiting."
        case "accept":
            row, _, version = sent.get(f"line-{about}", "").partition(" ")
            row_id = _number(row, "Choose the line that the result belongs on.")
            line = held.accept_entry(session, user, _number(about), row_id, _number(version))
            ruled = " The ruling on it still decides the score." if line.ruling else ""
            return f"The result is saved on board {line.board.number}.{ruled}"
        case "dismiss":
            held.dismiss_entry(session, _number(about))
            return "No line has changed. The result is kept under Dismissed results."
        case "bring-back":
            held.bring_back_entry(session, _number(about))
            return "The result is waiting for a decision again."
        case "stands":
            doubts.accept_doubt(session, user, about)
            return "The result stands."
    raise Refusal(_NOT_UNDERSTOOD)


def _number(text: str, otherwise: str = _NOT_UNDERSTOOD) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text.strip()):
        raise Refusal(otherwise)
    return int(text)
