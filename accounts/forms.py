from copy import copy
from typing import Any

from allauth.account.utils import filter_users_by_email
from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.editing import EditForm
from accounts.guests import needs_name
from accounts.limits import PASSWORDS
from accounts.models import Player
from accounts.names import LONGEST_NAME, tidy

_YOUR_NAME = _("Your name")


class NameField(forms.CharField):
    def __init__(self, *, label: StrOrPromise = _YOUR_NAME, **kwargs: Any) -> None:
        super().__init__(label=label, max_length=LONGEST_NAME, **kwargs)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        if typed and not tidy(typed):
            raise forms.ValidationError(_("A name that can be seen is required."))
        return tidy(typed)


class NameForm(forms.Form):
    name = NameField(widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}))

    def __init__(self, data: Any = None, *, player: Player | None, **kwargs: Any) -> None:
        """Asks only someone whose name is not known yet."""
        super().__init__(data, **kwargs)
        if not needs_name(player):
            del self.fields["name"]


class ProfileForm(EditForm, forms.ModelForm[Player]):
    display_name = NameField()

    class Meta:
        model = Player
        fields = ("display_name", "four_colours", "auto_pass", "drink_limit")

    def __init__(self, data: Any = None, *, instance: Player) -> None:
        # Validation writes to the instance, and a refused name must not reach the page.
        super().__init__(data, instance=copy(instance), initial={"display_name": instance.name})

    def save(self, commit: bool = True) -> Player:
        """Only what was changed, so that a stand-in such as "Guest" never becomes a chosen name."""
        player = super().save(commit=False)
        if commit:
            player.save(update_fields=self.changed_data)
        return player


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=_("New address"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )

    def __init__(self, data: Any = None, *, player: Player) -> None:
        super().__init__(data)
        self.player = player

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if any(owner != self.player for owner in filter_users_by_email(address)):
            raise forms.ValidationError(_("Another account has that address."))
        return address


class DeletionForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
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
            raise forms.ValidationError(_("That is not your password."))
