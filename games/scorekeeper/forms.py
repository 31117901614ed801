import re
from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import Any, cast

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.editing import EditForm
from accounts.models import Player
from accounts.names import LONGEST_NAME, alphabetical, tidy
from games.models import Club
from games.rules.errors import Refused
from games.scorekeeper.days import NOT_YET, today_at
from games.scorekeeper.paper import games_on_paper
from games.scorekeeper.roster import check_headcount, members_of
from games.words import in_words

EARLIEST = date(1900, 1, 1)


def by_name(players: QuerySet[Player]) -> list[Player]:
    return sorted(players, key=lambda player: alphabetical(player.name))


def name_only_namesakes(members: Collection[Player]) -> set[Player]:
    """Someone who joins after an import is there twice, until they claim the imported name."""
    uses = Counter(player.name.casefold() for player in members)
    return {
        player
        for player in members
        if player.kind == Player.Kind.NAME_ONLY and uses[player.name.casefold()] > 1
    }


class PastDayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [MinValueValidator(EARLIEST)]

    def stop_at(self, today: date) -> None:
        self.widget.attrs["max"] = today.isoformat()
        self.validators.append(MaxValueValidator(today, in_words(NOT_YET)))


class SheetDayForm(EditForm):
    day = PastDayField(label=_("Played on"))

    def __init__(self, data: Any, club: Club | None, day: date) -> None:
        super().__init__(data, initial={"day": day})
        cast("PastDayField", self.fields["day"]).stop_at(today_at(club))


class NewSheetForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(spec.key, spec.name) for spec in games_on_paper()],
        widget=forms.RadioSelect,
        initial=lambda: games_on_paper()[0].key,
    )
    order = forms.CharField(required=False)
    visitors = forms.CharField(
        label=_("Visitors"),
        required=False,
        max_length=500,
        help_text=_("Anyone who is not a member, with commas between. They earn no league points."),
    )
    day = PastDayField(
        label=_("Played on"),
        required=False,
        help_text=_("It then counts for that day, and for its night and season."),
    )

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        self.members, self.today = by_name(members_of(club)), today_at(club)
        self.namesakes = name_only_namesakes(self.members)
        cast("PastDayField", self.fields["day"]).stop_at(self.today)

    def clean_day(self) -> date | None:
        day: date | None = self.cleaned_data["day"]
        return None if day == self.today else day

    def clean_order(self) -> list[Player]:
        members = {str(player.pk): player for player in self.members}
        picked = dict.fromkeys(self.cleaned_data["order"].split())
        if picked.keys() - members.keys():
            raise forms.ValidationError(gettext("Someone you picked is no longer a member."))
        return [members[key] for key in picked]

    def clean_visitors(self) -> list[str]:
        # A Japanese keyboard has two commas of its own.
        typed = re.split("[,\u3001\uff0c]", self.cleaned_data["visitors"])
        names = [name for name in map(tidy, typed) if name]
        taken = {player.name.casefold() for player in self.members}
        for name in names:
            if len(name) > LONGEST_NAME:
                too_long = ngettext(
                    "A name has at most {count} character.",
                    "A name has at most {count} characters.",
                    LONGEST_NAME,
                )
                raise forms.ValidationError(too_long.format(count=LONGEST_NAME))
            if name.casefold() in taken:
                twice = gettext("There is already a “{name}”. Add an initial.")
                raise forms.ValidationError(twice.format(name=name))
            taken.add(name.casefold())
        return names

    def clean(self) -> None:
        if not self.errors:
            data = self.cleaned_data
            try:
                check_headcount(data["game"], len(data["order"]) + len(data["visitors"]))
            except Refused as refusal:
                raise forms.ValidationError(in_words(refusal)) from None
