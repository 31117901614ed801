"""Throttles look-ups of secrets, and turns a limit, refusal or suspension into a clear page."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.limits import MISSES, TooMany
from accounts.suspension import comes_from_suspended
from config.status import full_disk
from games import disk
from games.access import guessing
from games.refusals import Forbidden, Sealed, Unavailable
from games.words import in_words

SECRET_PARAMETERS = ("code", "token")
# Someone else who shares a suspended player's browser can still log in.
_LOGGING_IN = ("account_login", "account_inactive", "admin:login")


class RefusalMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if _is_turned_away(request):
            return render(request, "accounts/suspended.html", status=403)
        secret = _secret_in(request)
        if secret is None or guessing.may_look_up(request, secret):
            return None
        return self.process_exception(request, TooMany(MISSES.refusal))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooMany):
            response = render(request, "site/limit.html", {"reason": error}, status=429)
            response["Retry-After"] = "600"
            return response
        if isinstance(error, Forbidden):
            page = "site/sealed.html" if isinstance(error, Sealed) else "403.html"
            return render(request, page, {"exception": in_words(error)}, status=403)
        if isinstance(error, Unavailable):
            if request.method == "POST" and disk.is_full(settings.DATA_DIR):
                return full_disk.response(request)
            return render(request, "site/waiting.html", {"reason": error}, status=503)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # The join form is shown again for a wrong code, and redirects for a right one.
        missed = 200 if _is_join(request) else 404
        if response.status_code == missed and _secret_in(request) is not None:
            guessing.note_miss(request)
        return response


def _is_turned_away(request: HttpRequest) -> bool:
    route = request.resolver_match.view_name if request.resolver_match else ""
    is_open = route in (*_LOGGING_IN, *settings.ROUTES_WITHOUT_A_READER)
    return not is_open and comes_from_suspended(request)


def _is_join(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.view_name == "join"


def _secret_in(request: HttpRequest) -> str | None:
    if _is_join(request):
        return request.GET.get("code")
    route = request.resolver_match.kwargs if request.resolver_match else {}
    return next((str(route[name]) for name in SECRET_PARAMETERS if name in route), None)
