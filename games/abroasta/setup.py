"""Choosing the rules of an Abroasta table, and saying what they are."""

from collections.abc import Iterator
from dataclasses import replace

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import SetupForm
from games.rules.abroasta.options import HIGHEST_LIMIT, LOWEST_LIMIT, Options
from games.rules.messages import Message
from games.tables import Setup


class AbroastaSetupForm(SetupForm):
    limit = forms.IntegerField(
        label=_("Play until someone reaches"),
        initial=Options.limit,
        min_value=LOWEST_LIMIT,
        max_value=HIGHEST_LIMIT,
    )
    four_of_clubs = forms.ChoiceField(
        label=_("The 4♣ costs 8 points"),
        initial=Options.four_of_clubs,
        choices=[("hand", _("In your hand")), ("hand_or_pile", _("In your hand or your pile"))],
        widget=forms.RadioSelect,
    )
    show_playable = forms.BooleanField(required=False, label=_("Highlight the cards that fit"))
    show_pile_sizes = forms.BooleanField(
        required=False, label=_("Show how many cards a pile holds")
    )
    # It changes only President's words. A table that has it keeps it, for a league that it founds.
    family_friendly = forms.BooleanField(required=False, widget=forms.HiddenInput)

    @classmethod
    def describe(cls, setup: Setup, players: int = 0) -> Iterator[Message]:
        options = Options(**setup.options)
        yield Message(
            "No turns: race to lay your cards upward on the piles, then slap the thinnest."
        )
        if options.four_of_clubs == "hand":
            yield Message("Each card in your pile is a point, and the 4♣ in your hand is 8 more.")
        else:
            yield Message(
                "Each card in your pile is a point, and the 4♣ in your hand or your pile is 8 more."
            )
        yield Message("The lowest total wins when someone reaches {limit}.", limit=options.limit)
        if setup.show_playable:
            yield Message("Cards that fit are highlighted.")
        if setup.show_pile_sizes:
            yield Message("Piles show how many cards they hold.")
        yield Message("Abroasta was created by Tom Acker and Rachel Secenghier.")
        yield from super().describe(replace(setup, family_friendly=False), players)
