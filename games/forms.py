"""The forms that set a table up."""

import re
from dataclasses import asdict, fields
from typing import Any
from urllib.parse import unquote

from django import forms

from accounts.editing import EditForm
from accounts.forms import NameForm
from games.rules import GAMES
from games.rules.abroasta.options import HIGHEST_LIMIT, LOWEST_LIMIT
from games.rules.abroasta.options import Options as AbroastaOptions
from games.rules.cards import DECK
from games.rules.president.house_rules import HOUSE_RULES
from games.rules.president.options import MOST_ROUNDS, SMALLEST_HAND, WHOLE_DECK
from games.rules.president.presets import PRESETS, preset_of
from games.tables import CODE_LENGTH, Setup


class SetupForm(EditForm):
    """A field is one of ``Setup``'s, or else one of the game's options."""

    listed = forms.BooleanField(required=False, label="List this table on the front page")
    family_friendly = forms.BooleanField(
        required=False,
        label="Family-friendly",
        help_text="The last title becomes Scum, and drinks become forfeits.",
    )

    def __init__(self, *args: Any, initial_setup: Setup | None = None, **kwargs: Any) -> None:
        columns = asdict(initial_setup or Setup())
        kwargs["initial"] = columns.pop("options") | columns
        super().__init__(*args, **kwargs)
        self.order_fields([name for name in self.fields if name not in SetupForm.base_fields])

    def setup(self) -> Setup:
        columns = {each.name for each in fields(Setup)}
        chosen = self.cleaned_data.items()
        options = {name: value for name, value in chosen if name not in columns and value}
        return Setup(options, **{name: value for name, value in chosen if name in columns})


def _switch(label: str, help_text: str) -> forms.BooleanField:
    """The stylesheet shows these only once "Our own" is chosen."""
    widget = forms.CheckboxInput({"data-house-rule": True})
    return forms.BooleanField(required=False, label=label, help_text=help_text, widget=widget)


class PresidentSetupForm(SetupForm):
    preset = forms.ChoiceField(
        required=False,
        label="House rules",
        choices=[*((key, preset.name) for key, preset in PRESETS.items()), ("own", "Our own")],
        help_text=" ".join(f"{preset.name}: {preset.summary}" for preset in PRESETS.values()),
        widget=forms.RadioSelect,
    )
    whole_deck = _switch("Deal the whole deck", "The first chairs may get one card more.")
    rounds = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=MOST_ROUNDS,
        help_text="Leave it empty to play until the host ends the session.",
    )
    turn_seconds = forms.TypedChoiceField(
        required=False,
        label="Time for a turn",
        choices=[(15, "15 s"), (30, "30 s"), (60, "60 s"), ("", "No clock")],
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
    )
    hand_size = forms.IntegerField(
        required=False,
        label="Cards each",
        min_value=SMALLEST_HAND,
        max_value=len(DECK) // GAMES["president"].fewest,
        help_text="Leave it empty for 7, or fewer at a big table. One deck must go round.",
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


class AbroastaSetupForm(SetupForm):
    limit = forms.IntegerField(
        label="Play until someone reaches",
        initial=AbroastaOptions.limit,
        min_value=LOWEST_LIMIT,
        max_value=HIGHEST_LIMIT,
    )
    four_of_clubs = forms.ChoiceField(
        label="The 4♣ costs 8 points",
        initial=AbroastaOptions.four_of_clubs,
        choices=[("hand", "In your hand"), ("hand_or_pile", "In your hand or your pile")],
        widget=forms.RadioSelect,
    )
    show_playable = forms.BooleanField(required=False, label="Highlight the cards that fit")
    show_pile_sizes = forms.BooleanField(required=False, label="Show how many cards a pile holds")


_SETUP_FORMS: dict[str, type[SetupForm]] = {
    "president": PresidentSetupForm,
    "abroasta": AbroastaSetupForm,
}


def setup_form(game: str) -> type[SetupForm]:
    return _SETUP_FORMS[game]


class NewTableForm(NameForm):
    game = forms.ChoiceField(
        choices=[(key, game.name) for key, game in GAMES.items()],
        initial="president",
        widget=forms.RadioSelect,
    )
    listed = forms.BooleanField(
        required=False,
        label="List it on the front page",
        help_text="Otherwise only people with its link or code can find it.",
    )


_CODE_IN_LINK = re.compile(rf"(?:/t/|[?&]code=)([a-z]{{{CODE_LENGTH}}})(?![a-z])", re.IGNORECASE)


class CodeForm(forms.Form):
    code = forms.CharField(
        label="Table code",
        max_length=500,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )

    def clean_code(self) -> str:
        """Takes a code in any case and spacing, or any pasted text with a link to its table."""
        text = unquote(self.cleaned_data["code"])
        link = _CODE_IN_LINK.search(text)
        spelling = link[1] if link else text.rstrip("/").rpartition("/")[2]
        code = "".join(filter(str.isalnum, spelling)).upper()
        if len(code) != CODE_LENGTH or not code.isascii():
            raise forms.ValidationError(f"A table’s code has {CODE_LENGTH} letters.")
        return code
