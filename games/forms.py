"""The forms that set a table up."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import asdict, fields
from typing import Any, ClassVar
from urllib.parse import unquote

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.editing import EditForm
from accounts.forms import NameForm
from games.models.sessions import first_game, game_choices
from games.rules.messages import Message
from games.tables import CODE_LENGTH, Setup
from games.words import in_words


def _withdraw_listing(form: forms.Form) -> None:
    """Where strangers do not meet it is not offered, but a table that is listed stays so."""
    if not settings.PUBLIC_PLAY:
        form.fields["listed"].widget = forms.HiddenInput()


class SetupForm(EditForm):
    """A game subclasses this. A field is one of ``Setup``'s, or else one of its options."""

    usual_rules: ClassVar[str] = Message("The usual rules")
    """What a button calls the game with nothing changed."""
    private_options: ClassVar[tuple[str, ...]] = ()
    """Those that hold a group's own words, which are never carried to a listed table unasked."""

    listed = forms.BooleanField(required=False, label=_("List this table on the front page"))
    family_friendly = forms.BooleanField(
        required=False,
        label=_("Family-friendly"),
        help_text=_("The last title becomes Scum, and drinks become forfeits."),
    )

    def __init__(self, *args: Any, initial_setup: Setup | None = None, **kwargs: Any) -> None:
        columns = asdict(initial_setup or Setup())
        kwargs["initial"] = columns.pop("options") | columns
        super().__init__(*args, **kwargs)
        self.order_fields([name for name in self.fields if name not in SetupForm.base_fields])
        _withdraw_listing(self)

    def setup(self) -> Setup:
        columns = {each.name for each in fields(Setup)}
        chosen = self.cleaned_data.items()
        options = {name: value for name, value in chosen if name not in columns and value}
        return Setup(options, **{name: value for name, value in chosen if name in columns})

    @classmethod
    def describe(cls, setup: Setup, players: int = 0) -> Iterator[Message]:
        """The rules in force, a line for each. A game puts its own before these.

        ``players`` is how many are in the first deal, if that is known.
        """
        if setup.family_friendly:
            yield Message("Family-friendly: the last title is Scum, and orders are for forfeits.")
        if setup.listed and settings.PUBLIC_PLAY:
            yield Message("Listed on the front page, for anyone to join.")

    @classmethod
    def why_unsuited(cls, setup: Setup, players: int) -> Message | None:
        """Nothing, if so many can start with this set-up."""
        return None


class NewTableForm(NameForm):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=game_choices,
        initial=first_game,
        widget=forms.RadioSelect,
    )
    listed = forms.BooleanField(
        required=False,
        label=_("List it on the front page"),
        help_text=_("Otherwise only people with its link or code can find it."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _withdraw_listing(self)


_CODE_IN_LINK = re.compile(rf"(?:/t/|[?&]code=)([a-z]{{{CODE_LENGTH}}})(?![a-z])", re.IGNORECASE)


class CodeForm(forms.Form):
    code = forms.CharField(
        label=_("Table code"),
        max_length=500,
        widget=forms.TextInput({"autocapitalize": "characters", "autocomplete": "off"}),
    )

    def clean_code(self) -> str:
        """Takes a code in any case, width and spacing, or pasted text with a link to its table."""
        text = unicodedata.normalize("NFKC", unquote(self.cleaned_data["code"]))
        link = _CODE_IN_LINK.search(text)
        spelling = link[1] if link else text.rstrip("/").rpartition("/")[2]
        code = "".join(filter(str.isalnum, spelling)).upper()
        if len(code) != CODE_LENGTH or not code.isascii():
            raise forms.ValidationError(
                in_words(
                    Message.plural(
                        "A table’s code has {count} letter.",
                        "A table’s code has {count} letters.",
                        CODE_LENGTH,
                    )
                )
            )
        return code
