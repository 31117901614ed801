from datetime import date
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from accounts.editing import EditForm
from accounts.names import tidy
from games.rules import GAMES
from leagues.models import Ruling, Season
from leagues.models.leagues import SEASON_LENGTHS

EARLIEST, LATEST = date(1900, 1, 1), date(2199, 12, 31)
GAME_CHOICES = [(key, game.name) for key, game in GAMES.items()]


class LineField(forms.CharField):
    """One tidy line of text."""

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class DayField(forms.DateField):
    default_validators = [MinValueValidator(EARLIEST), MaxValueValidator(LATEST)]

    def __init__(self, **kwargs: Any) -> None:
        kwargs["widget"] = forms.DateInput({"type": "date"}, "%Y-%m-%d")
        super().__init__(**kwargs)


@cache
def _zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and "Etc/" not in name)
    return [(name, name.replace("_", " ")) for name in ("UTC", *places)]


class LeagueForm(forms.Form):
    name = LineField(max_length=60)
    about = LineField(max_length=300, required=False, label="A line about it (optional)")
    is_public = forms.TypedChoiceField(
        label="Who can see it and join?",
        choices=[(False, "Only people we invite"), (True, "Anyone")],
        coerce=lambda chosen: chosen == "True",
        initial=False,
        widget=forms.RadioSelect,
    )
    time_zone = forms.ChoiceField(
        choices=_zones, initial="UTC", help_text="Its days, weeks and seasons follow this clock."
    )
    family_friendly = forms.BooleanField(
        required=False,
        label="Family-friendly",
        help_text="The last title becomes Scum, and drinks become forfeits.",
    )


class NewLeagueForm(LeagueForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["time_zone"].widget.attrs["data-own-zone"] = not self.is_bound


class SettingsForm(EditForm, LeagueForm):
    season_length = forms.ChoiceField(
        required=False,
        label="Length of a season",
        choices=SEASON_LENGTHS,
        help_text="For seasons that start from now on. Each one’s dates can still be changed.",
    )
    approves_scores = forms.BooleanField(
        required=False, label="Results scored by hand wait for an organiser’s approval"
    )


class SeasonForm(forms.ModelForm[Season]):
    class Meta:
        model = Season
        fields = [
            "name",
            "starts_on",
            "ends_on",
            "ranking",
            "weekly_cap",
            "fewest_sessions",
            "fewest_members",
            "renews",
        ]
        field_classes = {"name": LineField, "starts_on": DayField, "ends_on": DayField}
        widgets = {"ranking": forms.RadioSelect}

    def clean(self) -> None:
        first, last = self.cleaned_data.get("starts_on"), self.cleaned_data.get("ends_on")
        if first and last and last < first:
            self.add_error("ends_on", "A season cannot end before it starts.")


class ChangeSeasonForm(EditForm, SeasonForm):
    pass


class EndSeasonForm(forms.Form):
    last_day = DayField()


class NightForm(forms.Form):
    game = forms.ChoiceField(choices=GAME_CHOICES, initial="president", widget=forms.RadioSelect)
    day = DayField()
    at = forms.TimeField(label="Time", initial="20:00", widget=forms.TimeInput({"type": "time"}))
    weekly = forms.BooleanField(required=False, label="Every week")
    note = LineField(max_length=200, required=False, label="A note for members (optional)")


class RemovalForm(forms.Form):
    revoke = forms.IntegerField(
        required=False, help_text="The newest invitation that the page knew of. Older ones go too."
    )


class RulingForm(forms.Form):
    kind = forms.ChoiceField(
        choices=[(k.value, k.label) for k in (Ruling.Kind.VOID, Ruling.Kind.RESTORE)]
    )
    reason = LineField(
        max_length=200, error_messages={"required": "Give a reason. Members will see it."}
    )
