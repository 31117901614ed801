from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts.forms import NameField
from accounts.models import Player
from accounts.names import alphabetical
from games.words import in_words
from leagues.actions.members import former_members
from leagues.models import League
from leagues.names import name_key
from leagues.namesakes import distinguishing_notes


class NewNameForm(forms.Form):
    name = NameField(label=_("Their name"), widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        self.league = league

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        members = Player.objects.filter(memberships__club=self.league.club)
        if name_key(name) in {name_key(member.name) for member in members}:
            taken = _("There is already a member called {name}. Add an initial.")
            raise forms.ValidationError(taken.format(name=name))
        removed = former_members(self.league).filter(kind=Player.Kind.NAME_ONLY)
        if name_key(name) in {name_key(player.name) for player in removed}:
            taken = _(
                "{name} was a member before. Restore them on the Members page to keep their "
                "results together, or add an initial if this is someone else."
            )
            raise forms.ValidationError(taken.format(name=name))
        return name


def _entry(label: StrPromise) -> forms.ChoiceField:
    gone = _("That entry is no longer there. It may have been merged already.")
    return forms.ChoiceField(label=label, error_messages={"invalid_choice": gone})


class MergeForm(forms.Form):
    """A member is chosen by their membership's number, and a former one by ``former-PLAYER``."""

    extra = _entry(_("This entry"))
    kept = _entry(_("is the same person as"))
    sure = forms.BooleanField(label=_("I know that this cannot be undone"))

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        memberships = league.club.memberships.select_related("player")
        current = {str(each.pk): each.player for each in memberships}
        former = {f"former-{player.pk}": player for player in former_members(league)}
        self._players = current | former
        notes = distinguishing_notes(league, self._players.values())

        def listed(players: dict[str, Player], label: StrPromise) -> list[tuple[str, str]]:
            labels = (
                (key, label.format(name=each.name, notes=in_words(notes[each])))
                for key, each in players.items()
            )
            return sorted(labels, key=lambda choice: alphabetical(choice[1]))

        choices: list[Any] = [("", _("Choose…")), *listed(current, _("{name} ({notes})"))]
        if former:
            # A closed list does not show which group its choice is from.
            gone = listed(former, _("{name} (has left; {notes})"))
            choices.append((_("No longer members"), gone))
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.choices = choices

    def clean_extra(self) -> Player:
        return self._players[self.cleaned_data["extra"]]

    def clean_kept(self) -> Player:
        return self._players[self.cleaned_data["kept"]]
