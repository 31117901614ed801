"""Planning a game night, and changing one."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.editing import EditForm
from games.models.sessions import first_game, game_choices
from leagues.forms.fields import DayField, LineField
from leagues.models import GameNight


class CallLinkField(forms.URLField):
    default_validators = [URLValidator(schemes=["http", "https"])]
    default_error_messages = {"invalid": _("Enter the call’s web address, starting with https://.")}


class NightForm(forms.Form):
    template_name = "leagues/night/form.html"
    FOLDED = ("place", "call_link", "note", "counts_double", "same_deals")

    game = forms.ChoiceField(
        label=_("Game"), choices=game_choices, initial=first_game, widget=forms.RadioSelect
    )
    day = DayField(label=_("Day"))
    at = forms.TimeField(
        label=pgettext_lazy("of day", "Time"),
        initial="20:00",
        widget=forms.TimeInput({"type": "time"}),
    )
    weekly = forms.BooleanField(required=False, label=_("Every week"))
    seats_itself = forms.BooleanField(
        required=False,
        label=_("It seats itself"),
        help_text=_("Whoever has checked in gets a table at the start, with no organiser needed."),
    )
    seating = forms.ChoiceField(
        required=False,
        label=_("Who sits together?"),
        choices=GameNight.Seating.choices,
        initial=GameNight.Seating.MIXING.value,
        widget=forms.Select({"data-hidden-when": "[name=seats_itself]:not(:checked)"}),
    )
    place = LineField(
        max_length=120, required=False, label=pgettext_lazy("where a night is held", "Place")
    )
    call_link = CallLinkField(
        max_length=500,
        required=False,
        assume_scheme="https",
        label=_("Call link"),
        help_text=_("A video or voice call. Only members see it."),
        # A browser would turn down an address that is typed without its https://.
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "none"}),
    )
    note = LineField(max_length=200, required=False, label=_("A note for members (optional)"))
    counts_double = forms.BooleanField(
        required=False,
        label=_("It counts double"),
        help_text=_("Its sessions earn twice the points."),
    )
    same_deals = forms.BooleanField(
        required=False,
        label=_("Same deals at every table"),
        help_text=_(
            "As in duplicate bridge, you see afterwards who did best with each hand. "
            "Nobody can join or watch a table that has begun."
        ),
    )

    def clean_seating(self) -> str:
        return str(self.cleaned_data["seating"] or self["seating"].initial)

    @property
    def is_unfolded(self) -> bool:
        folded = [self[name] for name in self.FOLDED if name in self.fields]
        return any(field.value() or field.errors for field in folded)


class ChangeNightForm(EditForm, NightForm):
    """Changes only what was posted, and what differs from the night as it is stored."""

    weekly = None  # type: ignore[assignment]

    def __init__(self, data: QueryDict | None, night: GameNight) -> None:
        stored = {name: getattr(night, _column_of(name)) for name in self.base_fields}
        super().__init__(data, initial=stored)
        if data is not None:
            self.data = self._with_the_rest(data)

    def _with_the_rest(self, data: QueryDict) -> QueryDict:
        """A box that is not ticked is not posted either, so the page says which ones it had."""
        filled, drawn = data.copy(), self._seen()
        for name in self.fields.keys() - data.keys():
            if not (name in drawn and self[name].widget_type == "checkbox"):
                filled[name] = str(self[name].initial)
        return filled

    def keep_to(self, columns: Collection[str]) -> None:
        self.fields = {n: field for n, field in self.fields.items() if _column_of(n) in columns}

    @property
    def changes(self) -> dict[str, Any]:
        return {_column_of(name): self.cleaned_data[name] for name in self.changed_data}


def _column_of(field: str) -> str:
    return "time" if field == "at" else field
