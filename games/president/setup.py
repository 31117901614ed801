"""Choosing the rules of a President table, and saying what they are."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms import SetupForm
from games.rules.cards import DECK
from games.rules.messages import Message, sentences
from games.rules.president.game import President
from games.rules.president.house_rules import HOUSE_RULES
from games.rules.president.options import MOST_ROUNDS, SMALLEST_HAND, WHOLE_DECK
from games.rules.president.presets import PRESETS, preset_of
from games.tables import Setup
from games.words import in_words_later

_UNDER_A_PRESET = "[name=preset]:checked:not([value=own])"
_WITH_THE_WHOLE_DECK = "[value=full-deck]:checked, .field:not([hidden]) [name=whole_deck]:checked"


def _switch(label: str, help_text: str) -> forms.BooleanField:
    """These show only once "Our own" is chosen."""
    return forms.BooleanField(
        required=False,
        label=in_words_later(label),
        help_text=in_words_later(help_text),
        widget=forms.CheckboxInput({"data-house-rule": True, "data-hidden-when": _UNDER_A_PRESET}),
    )


_PRESET_CHOICES = [(key, in_words_later(preset.name)) for key, preset in PRESETS.items()]
_PRESET_LINES = [
    Message("{preset}: {summary}", preset=preset.name, summary=preset.summary)
    for preset in PRESETS.values()
]
_TURN_CHOICES = [(n, in_words_later(Message("{seconds} s", seconds=n))) for n in (15, 30, 60)]


class PresidentSetupForm(SetupForm):
    preset = forms.ChoiceField(
        required=False,
        label=_("House rules"),
        choices=[*_PRESET_CHOICES, ("own", _("Our own"))],
        help_text=in_words_later(sentences(*_PRESET_LINES)),
        widget=forms.RadioSelect,
    )
    whole_deck = _switch(
        Message("Deal the whole deck"), Message("The first chairs may get one card more.")
    )
    rounds = forms.IntegerField(
        required=False,
        label=_("Rounds"),
        min_value=1,
        max_value=MOST_ROUNDS,
        help_text=_("Leave it empty to play until the host ends the session."),
    )
    turn_seconds = forms.TypedChoiceField(
        required=False,
        label=_("Time for a turn"),
        choices=[*_TURN_CHOICES, ("", _("No clock"))],
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
    )
    hand_size = forms.IntegerField(
        required=False,
        label=_("Cards each"),
        min_value=SMALLEST_HAND,
        max_value=len(DECK) // President.fewest,
        help_text=_("Leave it empty for 7, or fewer at a big table. One deck must go round."),
        widget=forms.NumberInput({"data-hidden-when": _WITH_THE_WHOLE_DECK}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({rule.key: _switch(rule.name, rule.summary) for rule in HOUSE_RULES})
        self.order_fields(["preset", "whole_deck", *(rule.key for rule in HOUSE_RULES)])
        self.initial["preset"] = preset_of(self.initial) or "own"
        if self.initial.get("hand_size") == WHOLE_DECK:
            self.initial.update(hand_size=None, whole_deck=True)

    def clean(self) -> dict[str, Any]:
        """Leaves only real options: a preset takes the place of the switches."""
        chosen = self.cleaned_data
        preset, whole_deck = PRESETS.get(chosen.pop("preset", "")), chosen.pop("whole_deck")
        if (preset.options.get("hand_size") == WHOLE_DECK) if preset else whole_deck:
            # The field is out of sight then, so nobody could correct it.
            self.errors.pop("hand_size", None)
        if preset:
            return chosen | {rule.key: False for rule in HOUSE_RULES} | dict(preset.options)
        return chosen | ({"hand_size": WHOLE_DECK} if whole_deck else {})

    @classmethod
    def describe(cls, setup: Setup, players: int = 0) -> Iterator[Message]:
        yield Message(
            "Get rid of your cards first. Beat the last play with as many cards of a higher rank."
        )
        yield Message("A single 2 beats anything, and ends the trick.")
        yield _hands(setup.options.get("hand_size"))
        for rule in HOUSE_RULES:
            if setup.options.get(rule.key):
                yield Message("{rule}. {summary}", rule=rule.name, summary=rule.summary)
        yield _length(setup.options.get("rounds"), setup.turn_seconds)
        yield from super().describe(setup)

    @classmethod
    def why_unsuited(cls, setup: Setup, players: int) -> Message | None:
        hand_size, most = setup.options.get("hand_size"), len(DECK) // players
        if hand_size in (None, WHOLE_DECK) or hand_size <= most:
            return None
        return Message.plural(
            "These rules do not suit {count} player: “Cards each” is {hand_size}, and one deck "
            "gives them at most {most}. Lower it, or play with fewer.",
            "These rules do not suit {count} players: “Cards each” is {hand_size}, and one deck "
            "gives them at most {most}. Lower it, or play with fewer.",
            players,
            hand_size=hand_size,
            most=most,
        )


def _hands(size: int | str | None) -> Message:
    if isinstance(size, int):
        return Message.plural("{count} card each.", "{count} cards each.", size)
    if size == WHOLE_DECK:
        return Message("The whole deck is dealt.")
    return Message("7 cards each, or fewer at a big table.")


def _length(rounds: int | None, turn_seconds: int | None) -> Message:
    if not turn_seconds:
        if not rounds:
            return Message("Rounds until the host ends it, with no turn clock.")
        return Message.plural(
            "{count} round, with no turn clock.", "{count} rounds, with no turn clock.", rounds
        )
    time = Message.plural("{count} second", "{count} seconds", turn_seconds)
    if not rounds:
        return Message("Rounds until the host ends it, with {time} a turn.", time=time)
    return Message.plural(
        "{count} round, with {time} a turn.",
        "{count} rounds, with {time} a turn.",
        rounds,
        time=time,
    )
