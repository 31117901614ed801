"""Cookies that no other site on the same host deletes or replaces.

A browser shares a host's cookies among all of its ports, and every Django site gives its cookies
the same names. So each of ours goes out under a name made of this site's secret key and its port,
and is given Django's name again on the way in. The session and the CSRF token are also read and set
under those shared names, for older cookies and for programs, but never over another site's value.
"""

from collections.abc import Mapping
from weakref import WeakKeyDictionary

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from accounts.sessions import live_sessions, was_found

SESSION, CSRF = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
MESSAGES = CookieStorage.cookie_name


class Jar:
    """The cookies that came with one request, which may be several sites'."""

    def __init__(self, cookies: Mapping[str, str], host: str) -> None:
        self.cookies = {name: value for name, value in cookies.items() if value}
        self.site = f"cardnight-{salted_hmac(__name__, 'site', algorithm='sha256').hexdigest()[:8]}"
        self.port = split_domain_port(host)[1]
        self.session_key = self._find_session_key()

    def own_name(self, name: str) -> str:
        return f"{self.site}-{name}-{self.port}".removesuffix("-")

    def own(self, name: str) -> str | None:
        return self.cookies.get(self.own_name(name))

    def for_django(self) -> dict[str, str]:
        found = {
            SESSION: self.session_key,
            CSRF: self.own(CSRF) or self.cookies.get(CSRF),
            MESSAGES: self.own(MESSAGES),
        }
        others = {name: value for name, value in self.cookies.items() if self.site not in name}
        return {name: value for name, value in (others | found).items() if value}

    def _find_session_key(self) -> str | None:
        """This port's comes first, then one from another port, then the shared name's."""
        own, start = self.own(SESSION), f"{self.site}-{SESSION}"
        of_any_port = [key for name, key in self.cookies.items() if name.startswith(start)]
        offered = [key for key in (own, *of_any_port, self.cookies.get(SESSION)) if key]
        if len(set(offered)) > 1:
            live = set(live_sessions().filter(pk__in=offered).values_list("pk", flat=True))
            offered.sort(key=lambda key: key not in live)
        return offered[0] if offered else None


_jars: WeakKeyDictionary[HttpRequest, Jar] = WeakKeyDictionary()


class OwnCookiesMiddleware(MiddlewareMixin):
    """Goes before all middleware that reads or sets a cookie."""

    def process_request(self, request: HttpRequest) -> None:
        jar = _jars[request] = Jar(request.COOKIES, request.headers.get("Host", ""))
        request.COOKIES = jar.for_django()

    def process_view(self, request: HttpRequest, *view_and_arguments: object) -> None:
        """A program may make up a token, and send it both as the shared cookie and with a post."""
        token = _jars[request].cookies.get(CSRF)
        if request.method == "POST" and token and token == _token_sent(request):
            request.COOKIES[CSRF] = token

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        jar = _jars.pop(request)
        known = jar.session_key if was_found(request.session) else None
        _keep_session(request, response, adopted=known if known != jar.own(SESSION) else None)
        ours = {SESSION: {known, jar.own(SESSION)}, CSRF: {request.COOKIES.get(CSRF)}}
        for name in {SESSION, CSRF, MESSAGES} & response.cookies.keys():
            cookie = response.cookies[name]
            response.cookies[jar.own_name(name)] = cookie.value
            response.cookies[jar.own_name(name)].update(cookie)
            if name == MESSAGES or jar.cookies.get(name) not in {None, *ours[name]}:
                del response.cookies[name]
        return response


def _token_sent(request: HttpRequest) -> str | None:
    return request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken")


def _keep_session(request: HttpRequest, response: HttpResponse, adopted: str | None) -> None:
    if cookie := response.cookies.get(SESSION):
        # Django deletes a cookie that it does not know. But a log-in may have overtaken this
        # request, or the host may be about to restore a newer backup.
        if not cookie.value and request.method != "POST":
            del response.cookies[SESSION]
    elif adopted:
        # It came under another name, and needs its own before a neighbour gets to it.
        response.set_cookie(
            SESSION,
            adopted,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite=settings.SESSION_COOKIE_SAMESITE,
        )
