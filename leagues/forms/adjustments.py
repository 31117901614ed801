"""Bonus and penalty points."""

from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.editing import EditForm
from accounts.models import Player
from accounts.names import alphabetical
from games.models.sessions import game_choices
from leagues.forms.fields import AmountField, DayField, LineField
from leagues.models import League
from leagues.namesakes import distinguishing_notes, namesakes_among

BONUS, PENALTY = "bonus", "penalty"


class PointsForm(forms.Form):
    """Its cleaned ``amount`` is negative for a penalty."""

    kind = forms.ChoiceField(
        label=_("Bonus or penalty?"),
        choices=[(BONUS, _("Bonus")), (PENALTY, _("Penalty"))],
        initial=BONUS,
        widget=forms.RadioSelect,
    )
    amount = AmountField(
        label=_("Points"), min_value=Decimal("0.01"), max_value=1000, decimal_places=2
    )
    reason = LineField(
        label=_("The reason, which members will see"),
        max_length=200,
        error_messages={"required": _("Give a reason. Members will see it.")},
    )
    day = DayField(label=_("Day"), help_text=_("They count in the season that has this day."))
    game = forms.ChoiceField(
        label=_("Count them in"),
        choices=lambda: [("", _("The combined standings only")), *game_choices()],
        required=False,
        help_text=_("A game’s points count in the combined standings too."),
    )

    def clean(self) -> None:
        if self.cleaned_data.pop("kind", None) == PENALTY and "amount" in self.cleaned_data:
            self.cleaned_data["amount"] *= -1


class GivePointsForm(PointsForm):
    def __init__(self, data: Any, league: League, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        members = Player.objects.filter(memberships__club=league.club_id).in_bulk()
        names = {player: player.name for player in members.values()}
        for player, note in distinguishing_notes(league, namesakes_among(names)).items():
            names[player] = _("{name} ({notes})").format(name=player.name, notes=note)
        in_order = sorted(names, key=lambda player: alphabetical(names[player]))
        self.fields["player"] = forms.TypedChoiceField(
            label=_("Member"),
            choices=[("", _("Choose…")), *((player.pk, names[player]) for player in in_order)],
            coerce=lambda key: members[int(key)],
            error_messages={"invalid_choice": _("That player is not a member of the league.")},
        )
        self.order_fields(["player"])


class ChangePointsForm(EditForm, PointsForm):
    pass
