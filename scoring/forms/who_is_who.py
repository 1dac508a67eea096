"""The questions that a preview asks about who people are."""

from collections.abc import Mapping, Sequence
from typing import Any

from scoring.forms.base import Form, radio
from scoring.queries.who_is_who import Question

MOST_QUESTIONS = 200
_PREFIX = "who_"
_LONGEST = 40  # of a key or an answer


def answers_in(data: Mapping[str, Any]) -> dict[str, str]:
    """One that fits no question, or no choice, is ignored later."""
    given = ((name, str(data[name])) for name in data if name.startswith(_PREFIX))
    return {
        name.removeprefix(_PREFIX): answer
        for name, answer in given
        if answer and max(len(name), len(answer)) <= _LONGEST
    }


class WhoIsWhoForm(Form):
    """Nothing is chosen beforehand, so that only a real answer is remembered as one."""

    starts_from_stored = False

    def __init__(self, data: Any, questions: Sequence[Question]) -> None:
        super().__init__(data)
        self.unasked = max(len(questions) - MOST_QUESTIONS, 0)
        for question in questions[:MOST_QUESTIONS]:
            self.fields[_PREFIX + question.key] = radio(
                question.words,
                question.choices,
                required=False,
                initial=question.answer or None,
                help_text=question.otherwise,
            )

    @property
    def answers(self) -> dict[str, str]:
        return answers_in(self.data)
