from typing import Any

from django import forms

from accounts.forms import NameField
from accounts.models import Player
from games.models import Membership
from leagues.importing.cells import name_key
from leagues.models import League


class NewNameForm(forms.Form):
    name = NameField(label="Their name", widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        self.league = league

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        members = Player.objects.filter(memberships__club=self.league.club)
        if name_key(name) in {name_key(member.name) for member in members}:
            raise forms.ValidationError(f"There is already a member called {name}. Add an initial.")
        return name


class EntryField(forms.ModelChoiceField[Membership]):
    def label_from_instance(self, obj: Membership) -> str:
        """Two entries for one person are likely to have the same name."""
        kind = obj.player.get_kind_display().lower()
        return f"{obj.player.name} ({kind}, since {obj.joined_at.day} {obj.joined_at:%b %Y})"


class MergeForm(forms.Form):
    extra = EntryField(None, label="This entry", empty_label="Choose…")
    kept = EntryField(None, label="is the same person as", empty_label="Choose…")
    sure = forms.BooleanField(label="I know that this cannot be undone")

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        entries = league.club.memberships.select_related("player")
        for field in self.fields.values():
            if isinstance(field, EntryField):
                field.queryset = entries.order_by("player__display_name", "player__username")
