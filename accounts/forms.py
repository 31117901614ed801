from collections.abc import Collection
from copy import copy
from typing import Any

from allauth.account.utils import filter_users_by_email
from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.avatars import Avatar
from accounts.editing import EditForm
from accounts.guests import needs_name
from accounts.limits import PASSWORDS
from accounts.models import Player
from accounts.names import LONGEST_NAME, tidy
from accounts.pickers import COLOUR_NAMES, PictureField, with_unsent

PREFERENCES = ("four_colours", "auto_pass", "drink_limit")
FIGURE_NAMES = {
    "fox": _("Fox"),
    "panda": _("Panda"),
    "frog": _("Frog"),
    "owl": _("Owl"),
    "cat": _("Cat"),
    "pig": _("Pig"),
    "penguin": _("Penguin"),
    "lion": _("Lion"),
    "rabbit": _("Rabbit"),
    "dog": _("Dog"),
    "octopus": _("Octopus"),
    "bear": _("Bear"),
    "chick": _("Chick"),
    "raccoon": _("Raccoon"),
    "monkey": _("Monkey"),
    "koala": _("Koala"),
    "tiger": _("Tiger"),
    "sheep": _("Sheep"),
    "walrus": _("Walrus"),
}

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
    template_name = "accounts/profile_form.html"

    display_name = NameField()
    colour = PictureField(COLOUR_NAMES, f"{template_name}#colour", label=_("Your colour"))
    figure = PictureField(FIGURE_NAMES, f"{template_name}#figure", label=_("Your character"))

    class Meta:
        model = Player
        fields = ("display_name", *Avatar._fields, *PREFERENCES)

    def __init__(
        self,
        data: Any = None,
        *,
        instance: Player,
        without: Collection[str] = (),
        is_folded: bool = False,
    ) -> None:
        """It neither shows nor changes the preferences that it is ``without``."""
        stored = {"display_name": str(instance.name), **instance.avatar._asdict()}
        data = with_unsent(data, stored, Avatar._fields)
        # Validation writes to the instance, and a refused name must not reach the page.
        super().__init__(data, instance=copy(instance), initial=stored)
        self.is_folded = is_folded
        # A page from before they were left out still sends them.
        if not any(name in self.data for name in without):
            for name in without:
                del self.fields[name]

    def pictures(self) -> list[forms.BoundField]:
        return [self["colour"], self["figure"]]

    def preferences(self) -> list[forms.BoundField]:
        return [self[name] for name in PREFERENCES if name in self.fields]

    def save(self, commit: bool = True) -> Player:
        """Only what was changed, so that a stand-in such as "Guest" never becomes a chosen name."""
        player, changed = super().save(commit=False), set(self.changed_data)
        if changed.intersection(Avatar._fields):
            changed.update(Avatar._fields)
        if commit:
            player.save(update_fields=changed)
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
