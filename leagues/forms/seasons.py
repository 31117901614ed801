import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.editing import EditForm
from games.words import in_words
from leagues.forms.fields import DayField, LineField
from leagues.labels import RANKINGS
from leagues.models import Season


def _rankings() -> list[tuple[str, str]]:
    return [(ranking, in_words(label)) for ranking, label in RANKINGS.items()]


def _number_unless_ranked_by(ranking: str) -> forms.NumberInput:
    return forms.NumberInput({"data-hidden-when": f"[name=ranking][value={ranking}]:checked"})


class SeasonNameField(LineField):
    """A name that the site made up is shown in the reader's language, and kept in English."""

    def prepare_value(self, value: Any) -> Any:
        return in_words(Season(name=value).title) if value else value

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        number = re.search("[0-9]+", typed)
        if number and self.prepare_value(made_up := f"Season {number[0]}") == typed:
            return made_up
        return typed


class SeasonForm(forms.ModelForm[Season]):
    ranking = forms.ChoiceField(label=_("Ranked by"), choices=_rankings, widget=forms.RadioSelect)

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
            "qualifiers",
            "renews",
        ]
        field_classes = {"name": SeasonNameField, "starts_on": DayField, "ends_on": DayField}
        widgets = {
            "weekly_cap": _number_unless_ranked_by("average"),
            "fewest_sessions": _number_unless_ranked_by("total"),
        }
        labels = {
            "name": _("Name"),
            "starts_on": _("First day"),
            "ends_on": pgettext_lazy("of a season", "Last day"),
            "weekly_cap": _("Results that count each week"),
            "fewest_sessions": _("Sessions needed for an average"),
            "fewest_members": _("Members needed at a table"),
            "qualifiers": _("Players who qualify (optional)"),
            "renews": _("Start the next season when this one ends"),
        }
        help_texts = {
            "weekly_cap": _(
                "A total keeps each member’s best, for each game. Leave it empty to count all."
            ),
            "fewest_members": _("With fewer, a session does not count."),
            "qualifiers": _("The standings draw a line under so many, who can play a final."),
        }

    def clean_qualifiers(self) -> int | None:
        """A post that does not know of the line leaves it where it is."""
        source = self.cleaned_data if "qualifiers" in self.data else vars(self.instance)
        qualifiers: int | None = source["qualifiers"]
        return qualifiers

    def clean(self) -> None:
        first, last = self.cleaned_data.get("starts_on"), self.cleaned_data.get("ends_on")
        if first and last and last < first:
            self.add_error("ends_on", _("A season cannot end before it starts."))


class ChangeSeasonForm(EditForm, SeasonForm):
    pass


class EndSeasonForm(forms.Form):
    last_day = DayField()
