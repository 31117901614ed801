"""The administrators' status page, and the monitors' route."""

import time
from functools import lru_cache

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.guests import current_player
from accounts.repeats import may_recur
from config.status import mail, report
from config.status.findings import Level
from games.refusals import Forbidden, refusal_as_message

SECONDS_A_VERDICT_STANDS = 5


class TestMailForm(forms.Form):
    address = forms.EmailField(label=gettext_lazy("Send a test message to"))


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def status(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None or not player.is_superuser:
        raise Forbidden("Only the site’s administrators can see its status.")
    sent = request.POST if request.method == "POST" else None
    form = TestMailForm(sent, initial={"address": player.email})
    if form.is_valid():
        address = form.cleaned_data["address"]
        with refusal_as_message(request):
            mail.send_test(address)
            taken = gettext("The mail server took a message for {address}. See that it arrives.")
            messages.success(request, taken.format(address=address))
        return redirect("status")
    findings = list(report.full_report())
    bad = [check for check, finding in findings if finding.level is Level.BAD]
    warned = [check for check, finding in findings if finding.level is Level.WARNING]
    context = {"findings": findings, "bad": bad, "warned": warned, "form": form}
    return render(request, "status/status.html", context)


@require_safe
@never_cache
def monitor(request: HttpRequest) -> HttpResponse:
    """Anyone may ask, so it does not say what is wrong, and asking often costs no more."""
    if _is_well(time.monotonic() // SECONDS_A_VERDICT_STANDS):
        return HttpResponse("ok\n", "text/plain")
    return HttpResponse("Something is wrong. See /status/.\n", "text/plain", status=503)


@lru_cache(maxsize=1)
def _is_well(period: float) -> bool:
    return report.is_well()
