from collections.abc import Sequence
from typing import Any

from django import forms

from scoring.bridge.rules import Rules
from scoring.bridge.section_groups import Group, group_words, linked
from scoring.forms.base import Form

APART = "apart"


class SectionGroupsForm(Form):
    """Each section after the first either joins an earlier one, or stands apart from them all."""

    def __init__(self, data: Any, letters: Sequence[str], rules: Rules) -> None:
        super().__init__(data)
        self.letters, self.has_two_winners = letters, rules.winners == 2
        self.around = (*letters, rules.winners)
        for verb, groups in (
            ("scored", rules.scored_together(letters)),
            ("ranked", rules.ranked_together(letters)),
        ):
            leaders = {letter: group[0] for group in groups for letter in group[1:]}
            for count, letter in enumerate(letters[1:], 1):
                earlier = letters[:count]
                choices = [(other, f"With section {other}") for other in earlier]
                self.fields[f"{verb}_{letter}"] = forms.ChoiceField(
                    label=f"Section {letter} is {verb}",
                    choices=[*choices, (APART, f"Apart from {group_words(earlier)}")],
                    initial=leaders.get(letter, APART),
                )
        for letter in letters if self.has_two_winners else ():
            self.fields[f"one_list_{letter}"] = forms.BooleanField(
                label=f"Section {letter} has one list",
                required=False,
                initial=letter in rules.sections_with_one_list,
            )

    def by_question(self) -> dict[str, list[forms.BoundField]]:
        return {
            question: [box for box in self if box.name.startswith(question)]
            for question in ("scored", "ranked", "one_list")
        }

    def groups(self, verb: str) -> list[Group]:
        joins = ((letter, self.cleaned_data.get(f"{verb}_{letter}")) for letter in self.letters)
        return linked([letter] if to in (None, APART) else [letter, to] for letter, to in joins)

    def one_list(self) -> list[str] | None:
        """None where the whole session has one list, and nothing was asked."""
        if not self.has_two_winners:
            return None
        return [letter for letter in self.letters if self.cleaned_data[f"one_list_{letter}"]]
