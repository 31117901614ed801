"""allauth's forms, in the site's own words."""

from collections.abc import Mapping
from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

_NEW_PASSWORD = {"password1": _("New password"), "password2": _("New password, again")}
_TYPED_EXACTLY = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}


class Reworded:
    fields: dict[str, forms.Field]
    labels: Mapping[str, StrOrPromise] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            # Each would only repeat its label.
            field.widget.attrs.pop("placeholder", None)
            if name in ("login", "username"):
                field.widget.attrs.update(_TYPED_EXACTLY)


class LoginForm(Reworded, allauth.LoginForm):
    labels = {"login": _("Username or email")}


class SignupForm(Reworded, allauth.SignupForm):
    pass


class ChangePasswordForm(Reworded, allauth.ChangePasswordForm):
    labels = {"oldpassword": _("Current password"), **_NEW_PASSWORD}


class SetPasswordForm(Reworded, allauth.SetPasswordForm):
    labels = _NEW_PASSWORD


class ResetPasswordForm(Reworded, allauth.ResetPasswordForm):
    labels = {"email": _("Your email address")}


class ResetPasswordKeyForm(Reworded, allauth.ResetPasswordKeyForm):
    labels = _NEW_PASSWORD


class ReauthenticateForm(Reworded, allauth.ReauthenticateForm):
    labels = {"password": _("Your password")}
