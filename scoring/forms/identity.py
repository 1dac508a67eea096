from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict

from scoring.formats import badge
from scoring.formats.colours import USUAL_COLOUR, read_colour
from scoring.forms.base import Form
from scoring.models import Club

SUGGESTED = {
    "Baize": USUAL_COLOUR,
    "Teal": "#0b6470",
    "Navy": "#1d3f72",
    "Plum": "#5b2a78",
    "Claret": "#7d1d3a",
    "Gold": "#e8b931",
    "Slate": "#2f3945",
}


class IdentityForm(Form):
    colour = forms.CharField(
        widget=forms.TextInput({"type": "color"}),
        help_text="Any colour will do. It is made darker or lighter where words need it.",
    )
    picture = forms.FileField(
        label="Badge",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"}),
        help_text=f"A {badge.KINDS} of up to {badge.MAX_BADGE_BYTES // 10**6} MB, from "
        f"{badge.FEWEST_PIXELS} to {badge.MOST_PIXELS:,} pixels a side. A square one looks best.",
    )
    remove = forms.BooleanField(label="Remove the badge", required=False)

    if_around_changed = (
        "Nothing was saved, because someone changed the badge while you had the page open. "
        "Check it, then send yours again."
    )

    def __init__(
        self, data: QueryDict | None, files: MultiValueDict[str, UploadedFile] | None, club: Club
    ) -> None:
        super().__init__(data, files, initial={"colour": club.colour or USUAL_COLOUR})
        self.around = (club.badge_digest,)

    def clean_colour(self) -> str | None:
        with self.showing_refusals("colour"):
            return read_colour(self.cleaned_data["colour"])
        return None

    def clean_picture(self) -> badge.BadgePictures | None:
        if file := self.cleaned_data["picture"]:
            with self.showing_refusals("picture"):
                return badge.read_badge(file.read(badge.MAX_BADGE_BYTES + 1))
        return None

    def clean_remove(self) -> bool:
        if self.cleaned_data["remove"] and self.cleaned_data.get("picture"):
            raise forms.ValidationError("Choose a new badge or remove the old one, not both.")
        return bool(self.cleaned_data["remove"])
