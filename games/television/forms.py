"""The forms on the phone that pairs a television."""

import unicodedata
from collections.abc import Sequence
from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.utils.translation import gettext_lazy as _

from games.models import GameSession
from games.models.pairings import PAIRING_CODE_LENGTH


def television_code_in(text: str) -> str | None:
    """In any spacing, and in the full width that a Japanese keyboard types."""
    code = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))
    is_code = len(code) == PAIRING_CODE_LENGTH and code.isascii() and code.isdigit()
    return code if is_code else None


class PairingForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the television"),
        max_length=20,
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )

    def clean_code(self) -> str:
        if code := television_code_in(self.cleaned_data["code"]):
            return code
        raise forms.ValidationError(_("A television’s code has six digits."))


class ChoosingForm(PairingForm):
    """For someone who has come from the television, and not from a table or a sheet."""

    session = forms.TypedChoiceField(
        label=_("What to show"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": _("That game is no longer being played. Choose again.")},
    )

    def __init__(self, *args: Any, offered: Sequence[GameSession], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        by_key = {str(session.pk): session for session in offered}
        field: Any = self.fields["session"]
        field.choices = [(key, _label(session)) for key, session in by_key.items()]
        field.coerce, field.initial = by_key.get, next(iter(by_key), None)


def _label(session: GameSession) -> str:
    return f"{describe(session)} · {session.club.name}" if session.club else describe(session)


def describe(session: GameSession) -> str:
    game = session.get_game_display()
    if session.code:
        return _("%(game)s, table %(code)s") % {"game": game, "code": session.code}
    if session.host:
        return _("%(game)s, scored by %(name)s") % {"game": game, "name": session.host.name}
    return _("%(game)s score sheet") % {"game": game}


class LanguageForm(forms.Form):
    television = forms.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT)
    language = forms.CharField(required=False)


class StopForm(forms.Form):
    stop = forms.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT)
    showing = forms.IntegerField(min_value=1, max_value=BigIntegerField.MAX_BIGINT)
