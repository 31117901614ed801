from copy import copy
from typing import Any

from django import forms

from accounts.guests import needs_name
from accounts.models import Player
from accounts.names import LONGEST_NAME, tidy


class NameField(forms.CharField):
    def __init__(self, *, label: str = "Your name", **kwargs: Any) -> None:
        super().__init__(label=label, max_length=LONGEST_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class NameForm(forms.Form):
    name = NameField(widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}))

    def __init__(self, data: Any = None, *, player: Player | None, **kwargs: Any) -> None:
        """Asks only someone whose name is not known yet."""
        super().__init__(data, **kwargs)
        if not needs_name(player):
            del self.fields["name"]


class ProfileForm(forms.ModelForm[Player]):
    display_name = NameField()

    class Meta:
        model = Player
        fields = ("display_name", "four_colours", "auto_pass", "drink_limit")

    def __init__(self, data: Any = None, *, instance: Player) -> None:
        # Validation writes to the instance, and a refused name must not reach the page.
        super().__init__(data, instance=copy(instance), initial={"display_name": instance.name})
