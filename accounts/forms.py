from copy import copy
from typing import Any

from django import forms

from accounts.guests import needs_name
from accounts.limits import PASSWORDS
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


class DeletionForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any = None, *, player: Player) -> None:
        """A guest has no password to give."""
        super().__init__(data)
        self.player = player
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        PASSWORDS.spend(self.player.pk)
        if not self.player.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
