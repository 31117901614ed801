"""The two of allauth's pages that would say that mail was sent when none was."""

import logging
from collections.abc import Callable
from typing import Any, cast

from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import mail
from accounts.forms import EmailForm
from accounts.limits import ADDRESSES
from accounts.models import Player
from accounts.repeats import may_recur

logger = logging.getLogger(__name__)

_UNSENT_TO = "reset_unsent_to"


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def email(request: HttpRequest) -> HttpResponse:
    """Addresses are not confirmed here, so a new one counts at once."""
    player = request.user
    assert isinstance(player, Player)
    form = EmailForm(player=player)
    if "action_add" in request.POST:
        ADDRESSES.spend(player.pk)
        form = EmailForm(request.POST, player=player)
        if not form.is_valid():
            return render(request, "accounts/email.html", {"form": form})
        mail.set_email(player, form.cleaned_data["email"])
        messages.success(
            request, gettext("Your email address is now {address}.").format(address=player.email)
        )
    elif "action_remove" in request.POST:
        _remove_email(request, player)
    if request.method == "POST":
        return redirect("account_email")
    return render(request, "accounts/email.html", {"form": form})


def _remove_email(request: HttpRequest, player: Player) -> None:
    if player.email and player.email != request.POST.get("email"):
        messages.error(request, gettext("Your address has changed since, so it was not removed."))
    else:
        mail.set_email(player, "")
        messages.success(request, gettext("Your email address is removed."))


class PasswordResetView(allauth.PasswordResetView):
    def get_initial(self) -> dict[str, Any]:
        return {"email": self.request.session.pop(_UNSENT_TO, "")}

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            return super().form_valid(form)
        except OSError as failure:
            logger.error("Mail could not be sent: %s", mail.describe(failure))
            messages.error(self.request, _why_unsent(failure))
            self.request.session[_UNSENT_TO] = form.cleaned_data["email"]
            return redirect("account_reset_password")


def _why_unsent(failure: OSError) -> str:
    if mail.is_permanent(failure):
        return gettext(
            "No mail was sent: the mail server refused it. Ask whoever runs this site for a link."
        )
    return gettext(
        "No mail was sent: the mail server is not available. Try again in a few minutes."
    )


reset_password = may_recur(cast("Callable[..., HttpResponse]", PasswordResetView.as_view()))
