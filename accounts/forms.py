from typing import Any

from django import forms

from accounts.names import LONGEST_NAME, tidy


class NameField(forms.CharField):
    def __init__(self, *, label: str = "Your name", **kwargs: Any) -> None:
        super().__init__(label=label, max_length=LONGEST_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class NameForm(forms.Form):
    name = NameField(widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}))
