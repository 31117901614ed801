"""Choosing the rules of a President table."""

import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from games.forms import SetupForm
from games.president.setup_fields import Line, WrittenRules, lined_choice
from games.president.wording import BESIDE, PACK, RISING, TRICK, TableRules
from games.rules.cards import rank_by_itself
from games.rules.messages import Message, sentences
from games.rules.president.game import President
from games.rules.president.house_rules import FIRST_LEADS, HOUSE_RULES, TWO_DECKS, HouseRule
from games.rules.president.options import (
    MOST_ROUNDS,
    SEATS,
    SMALLEST_HAND,
    WHOLE_DECK,
    Options,
    too_many,
)
from games.rules.president.own_rules import LONGEST_LINE, MOST_LINES
from games.rules.president.presets import GO_WITH_ANY, PRESETS, Preset, preset_of
from games.rules.president.tricks import WEAKEST_FIRST
from games.tables import Setup
from games.words import in_words, in_words_later

_OUR_OWN = (PACK._replace(keys=("whole_deck", "jokers")), TRICK, RISING)
_SWITCHES = [rule.key for rule in HOUSE_RULES if rule.key not in GO_WITH_ANY]
_NEWER_FIELDS = (
    *("jokers", "plain_twos", "equal_plays", "eight_clears", "downfall", "return_lowest"),
    *("first_lead", *GO_WITH_ANY),
)
_LARGEST_HAND = TableRules(Setup({"decks": 2, "jokers": True})).pack_size // President.fewest


def _deals_all(preset: Preset) -> bool:
    return preset.options.get("hand_size") == WHOLE_DECK


def _sets(preset: Preset) -> str:
    """So that "Our own" starts from the preset that was chosen before it."""
    switches = {key: bool(preset.options.get(key)) for key in _SWITCHES}
    first_lead = preset.options.get("first_lead", Options.first_lead)
    return json.dumps(switches | {"whole_deck": _deals_all(preset), "first_lead": first_lead})


def _on(name: str) -> str:
    return f"[name={name}]:checked"


def _off(name: str) -> str:
    return f"[name={name}]:not(:checked)"


def _switch(rule: HouseRule) -> forms.BooleanField:
    pointless = _off(rule.needs) if rule.needs else rule.covered_by and _on(rule.covered_by)
    return forms.BooleanField(
        required=False,
        label=in_words_later(rule.name),
        widget=forms.CheckboxInput({"data-hidden-when": pointless or False}),
    )


_PRESETS = {key: Line(each.name, each.summary, _sets(each)) for key, each in PRESETS.items()}
_PRESETS["own"] = Line(Message("Our own"), Message("Start from one of those, and change any rule."))
_FIRST_LEADS = {
    Options.first_lead: Line(
        Message("The President leads"), Message("In round one, it is the player after the dealer.")
    ),
    **{str(rule.value): Line(rule.name, rule.summary) for rule in FIRST_LEADS},
}
_TURNS = [(n, in_words_later(Message("{seconds} s", seconds=n))) for n in (15, 30, 60)]
_RANKS = [(rank, in_words_later(rank_by_itself(rank))) for rank in WEAKEST_FIRST]


class PresidentSetupForm(SetupForm):
    template_name = "games/president/setup.html"
    usual_rules = PRESETS["classic"].name
    private_options = ("own_rules",)

    preset = lined_choice(_("House rules"), _PRESETS)
    whole_deck = forms.BooleanField(
        required=False,
        label=_("Deal the whole deck"),
        help_text=_("The first chairs may get one card more."),
    )
    first_lead = lined_choice(_("The first trick of a round"), _FIRST_LEADS)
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
        choices=[*_TURNS, ("", _("No clock"))],
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
    )
    hand_size = forms.IntegerField(
        required=False,
        label=_("Cards each"),
        min_value=SMALLEST_HAND,
        max_value=_LARGEST_HAND,
        error_messages={"max_value": _("No pack gives everyone more than %(limit_value)s.")},
        help_text=_("Leave it empty for 7, or fewer at a big table. The pack must go round."),
        widget=forms.NumberInput({"data-hidden-when": _on("whole_deck")}),
    )
    decks = forms.BooleanField(
        required=False,
        label=in_words_later(TWO_DECKS.name),
        help_text=in_words_later(
            Message(
                "Every card comes twice. A table of {players} or more gets two by itself.",
                players=SEATS[1] + 1,
            )
        ),
    )
    social = forms.ChoiceField(
        required=False, label=_("Socials"), choices=[("", _("No socials")), *_RANKS]
    )
    own_rules = WrittenRules(
        required=False,
        label=_("Written rules"),
        help_text=in_words_later(
            sentences(
                Message(
                    "One on each line: up to {lines}, of {length} characters each.",
                    lines=MOST_LINES,
                    length=LONGEST_LINE,
                ),
                Message("Anyone who can see the table can read them."),
                Message("Once there is one, a President of three rounds running may add another."),
            )
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields.update({rule.key: _switch(rule) for rule in HOUSE_RULES})
        stored = self.initial
        stored["preset"] = preset_of(stored) or "own"
        stored["decks"] = stored.get("decks") == TWO_DECKS.value
        stored["own_rules"] = "\n".join(stored.get("own_rules", ()))
        stored.setdefault("first_lead", Options.first_lead)
        if stored.get("hand_size") == WHOLE_DECK:
            stored.update(hand_size=None, whole_deck=True)
        if self.is_bound:
            self._keep_what_was_not_asked()

    def _keep_what_was_not_asked(self) -> None:
        """An unticked box sends nothing, so only the lack of ``first_lead`` shows an older page."""
        unasked = ("social", "own_rules") if "first_lead" in self.data else _NEWER_FIELDS
        data = self.data.copy()  # type: ignore[attr-defined]
        for name in unasked:
            data.setdefault(name, str(self.initial.get(name) or ""))
        self.data = data

    def get_context(self) -> dict[str, Any]:
        self._write_hints()
        grouped = {"preset", *GO_WITH_ANY, *(key for group in _OUR_OWN for key in group.keys)}
        extras = [self[name] for name in GO_WITH_ANY]
        last = SetupForm.base_fields
        return super().get_context() | {
            "groups": [(each.name, [self[key] for key in each.keys]) for each in _OUR_OWN],
            "usual": [each for each in self if each.name not in {*grouped, *last}],
            "extras": extras,
            "extras_are_open": any(each.value() or each.errors for each in extras),
            "extras_name": self._plain_or_gentle(
                Message("Two decks, drinks and written rules"),
                Message("Two decks, forfeits and written rules"),
            ),
            "last": [each for each in self if each.name in last and not each.is_hidden],
        }

    def _write_hints(self) -> None:
        for rule in HOUSE_RULES:
            more = BESIDE.get(rule.key, {}).items()
            self[rule.key].help_text = (
                self._plain_or_gentle(rule.summary, rule.gently)
                if rule.gently
                else _shown_unless((rule.summary, ""), *((line, _off(on)) for on, line in more))
            )
        self["social"].help_text = self._plain_or_gentle(
            Message("Whenever this card is played, everyone is asked to drink."),
            Message("Whenever this card is played, everyone does a forfeit."),
        )

    def _plain_or_gentle(self, plain: str, gentle: str) -> str:
        if "family_friendly" not in self.fields:
            return _shown_unless((gentle if self.initial["family_friendly"] else plain, ""))
        return _shown_unless((plain, _on("family_friendly")), (gentle, _off("family_friendly")))

    def clean(self) -> dict[str, Any]:
        """Leaves only options that make a difference. A preset takes the place of the switches."""
        chosen = self.cleaned_data
        preset, whole_deck = PRESETS.get(chosen.pop("preset", "")), chosen.pop("whole_deck")
        if preset:
            chosen |= dict.fromkeys([*_SWITCHES, "first_lead"]) | dict(preset.options)
        if _deals_all(preset) if preset else whole_deck:
            # The field is out of sight then, so nobody could correct it.
            self.errors.pop("hand_size", None)
            chosen["hand_size"] = WHOLE_DECK
        chosen |= {rule.key: rule.is_in_force(chosen) for rule in HOUSE_RULES}
        chosen["decks"] = TWO_DECKS.value if chosen["decks"] else None
        if chosen.get("first_lead") == Options.first_lead:
            del chosen["first_lead"]
        self._check_hand_size(chosen)
        return chosen

    def _check_hand_size(self, chosen: dict[str, Any]) -> None:
        size, most = (
            chosen.get("hand_size"),
            TableRules(Setup(chosen)).pack_size // President.fewest,
        )
        if isinstance(size, int) and size > most:
            fault = Message(
                "Even {fewest} players get at most {most} from this pack. For more, add a second "
                "deck or jokers.",
                fewest=President.fewest,
                most=most,
            )
            self.add_error("hand_size", in_words(fault))

    @classmethod
    def describe(cls, setup: Setup, players: int = 0) -> Iterator[Message]:
        rules = TableRules(setup, players)
        yield from rules.basics()
        yield from rules.house_rules()
        yield rules.length
        if setup.options.get("duplicate"):
            yield Message("Each deal stands alone: no titles, and the lead moves on by one chair.")
        yield from super().describe(setup, players)
        yield from rules.written()

    @classmethod
    def why_unsuited(cls, setup: Setup, players: int) -> Message | None:
        rules = TableRules(setup, players)
        if players > SEATS[rules.decks]:
            return too_many(rules.decks)
        hand_size, most = setup.options.get("hand_size"), rules.pack_size // players
        if hand_size in (None, WHOLE_DECK) or hand_size <= most:
            return None
        if rules.decks == 1:
            return Message.plural(
                "These rules do not suit {count} player: “Cards each” is {hand_size}, and one deck "
                "gives them at most {most}. Lower it, or play with fewer.",
                "These rules do not suit {count} players: “Cards each” is {hand_size}, and one "
                "deck gives them at most {most}. Lower it, or play with fewer.",
                players,
                hand_size=hand_size,
                most=most,
            )
        return Message.plural(
            "These rules do not suit {count} player: “Cards each” is {hand_size}, and two decks "
            "give them at most {most}. Lower it, or play with fewer.",
            "These rules do not suit {count} players: “Cards each” is {hand_size}, and two decks "
            "give them at most {most}. Lower it, or play with fewer.",
            players,
            hand_size=hand_size,
            most=most,
        )


def _shown_unless(*parts: tuple[str, str]) -> str:
    """Sentences, each with the selector that hides it, if any."""
    span = '<span data-hidden-when="{}" hidden>{}</span>'
    shown = (
        format_html(span, when, in_words(text)) if when else in_words(text) for text, when in parts
    )
    return format_html_join(" ", "{}", zip(shown))
