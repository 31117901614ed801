from typing import Any

from django import forms
from django.db.models import QuerySet

from accounts.models import Player
from accounts.names import LONGEST_NAME, tidy
from games.models import Club
from games.models.sessions import game_choices
from games.rules.errors import Refused
from games.scorekeeper.roster import check_headcount, members_of


def by_name(players: QuerySet[Player]) -> list[Player]:
    return sorted(players, key=lambda player: player.name.casefold())


class NewSheetForm(forms.Form):
    game = forms.ChoiceField(
        choices=game_choices,
        widget=forms.RadioSelect,
        initial="president",
    )
    order = forms.CharField(required=False)
    visitors = forms.CharField(
        required=False,
        max_length=500,
        help_text="Anyone who is not a member, with commas between. They earn no league points.",
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.members = by_name(members_of(club))

    def clean_order(self) -> list[Player]:
        members = {str(player.pk): player for player in self.members}
        picked = dict.fromkeys(self.cleaned_data["order"].split())
        if picked.keys() - members.keys():
            raise forms.ValidationError("Someone you picked is no longer a member.")
        return [members[key] for key in picked]

    def clean_visitors(self) -> list[str]:
        names = [name for name in map(tidy, self.cleaned_data["visitors"].split(",")) if name]
        taken = {player.name.casefold() for player in self.members}
        for name in names:
            if len(name) > LONGEST_NAME:
                raise forms.ValidationError(f"A name has at most {LONGEST_NAME} characters.")
            if name.casefold() in taken:
                raise forms.ValidationError(f"There is already a “{name}”. Add an initial.")
            taken.add(name.casefold())
        return names

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            try:
                check_headcount(data["game"], len(data["order"]) + len(data["visitors"]))
            except Refused as refusal:
                raise forms.ValidationError(str(refusal)) from None
