"""A form that is sent twice is carried out once.

``{% form_tokens %}`` gives each drawn form a key. The first post with that key, address and data
takes a receipt. A repeat waits for the first to finish, and is sent to the same page. A form that
was not carried out may be sent again, and a post without a key is always carried out.
"""

import time
import zlib
from collections.abc import Callable
from datetime import timedelta
from typing import Any, TypeVar
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from accounts.cookies import CSRF, SESSION
from accounts.models import Receipt

FIELD = "once"
SECONDS_BETWEEN_LOOKS, MOST_LOOKS = 0.05, 300
DOUBLE_TAP = timedelta(seconds=10)
"""Within this, the sender is taken not to have seen the first answer."""
LOST_AFTER = timedelta(minutes=2)
"""A receipt with no answer by then was left by a server that died."""
KEPT_FOR = timedelta(days=30)
COOKIES_KEPT_FOR = timedelta(minutes=10)
"""They hold a session's key, and messages that name people."""

View = TypeVar("View", bound=Callable[..., HttpResponse])
Test = Callable[[Receipt], bool]

_taken: WeakKeyDictionary[HttpRequest, tuple[Receipt, int]] = WeakKeyDictionary()
"""Each with the number of unread messages that its request came with."""
_repeated: WeakKeyDictionary[HttpRequest, list[str]] = WeakKeyDictionary()
"""Each with the first answer's cookies that it is owed."""


def is_double_tap(receipt: Receipt) -> bool:
    return timezone.now() < receipt.at + DOUBLE_TAP


def done_while(test: Test) -> Callable[[View], View]:
    """For a view whose form means something new once its receipt fails this test."""

    def decorate(view: View) -> View:
        vars(view)["is_still_done"] = test
        return view

    return decorate


def _is_latest_tap(receipt: Receipt) -> bool:
    later = Receipt.objects.filter(pk__gt=receipt.pk, sender=receipt.sender)
    return is_double_tap(receipt) and not later.exists()


may_recur = done_while(_is_latest_tap)
"""For a view that only sets a state, such as taking a seat: Back and the same tap sets it again."""


def clear_receipts() -> None:
    now = timezone.now()
    Receipt.objects.filter(at__lt=now - KEPT_FOR).delete()
    Receipt.objects.filter(at__lt=now - COOKIES_KEPT_FOR).exclude(cookies={}).update(cookies={})


class OnceMiddleware(MiddlewareMixin):
    """Goes before the session's and the messages' middleware, to see the cookies that they set."""

    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: Any
    ) -> HttpResponse | None:
        if request.method != "POST" or not request.POST.get(FIELD):
            return None
        key, browser = _key_of(request), _digest(sorted(request.COOKIES.items()))
        is_still_done: Test = getattr(view, "is_still_done", lambda receipt: True)
        marks = {"browser": browser, "sender": _digest(request.COOKIES.get(CSRF))}
        for _ in range(MOST_LOOKS):
            receipt, is_new = Receipt.objects.get_or_create(key=key, defaults=marks)
            if is_new:
                _taken[request] = receipt, len(messages.get_messages(request))
                return None
            if receipt.location and is_still_done(receipt):
                return _repeat(request, receipt, missed=receipt.browser == browser)
            if receipt.location or receipt.at < timezone.now() - LOST_AFTER:
                receipt.delete()
            else:
                time.sleep(SECONDS_BETWEEN_LOOKS)
        reason = gettext(
            "You have sent that already, and it is still being done. Reload in a moment."
        )
        return render(request, "site/waiting.html", {"reason": reason}, status=503)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request in _repeated:
            # If the first post replaced the session, Django would now delete the cookie.
            response.cookies.pop(SESSION, None)
            for cookie in _repeated.pop(request):
                response.cookies.load(cookie)
        elif request in _taken:
            receipt, unread = _taken.pop(request)
            row = Receipt.objects.filter(pk=receipt.pk)
            said = list(messages.get_messages(request))[unread:]
            if isinstance(response, HttpResponseRedirect) and _was_done(request, response, said):
                cookies = {name: each.OutputString() for name, each in response.cookies.items()}
                row.update(location=response.url, cookies=cookies, at=timezone.now())
            else:
                row.delete()
        return response


def _was_done(request: HttpRequest, response: HttpResponseRedirect, said: list[Message]) -> bool:
    asks_to_log_in = QueryDict(urlsplit(response.url).query).get("next") == request.path
    return not asks_to_log_in and all(message.level < messages.WARNING for message in said)


def _repeat(request: HttpRequest, receipt: Receipt, *, missed: bool) -> HttpResponse:
    """A browser that ``missed`` the first answer needs its cookies: they are all that a guest has.

    Any other is given none, since the CSRF check has not been made yet.
    """
    cookies = dict(receipt.cookies)
    if not is_double_tap(receipt):
        # What the first answer said may no longer be true.
        cookies.pop(CookieStorage.cookie_name, None)
        messages.info(request, gettext("You had already sent that, so nothing more was done."))
    _repeated[request] = list(cookies.values()) if missed else []
    return HttpResponseRedirect(receipt.location)


def _key_of(request: HttpRequest) -> str:
    files = [(file.name, _content_of(file)) for _, sent in request.FILES.lists() for file in sent]
    return _digest((request.get_full_path(), sorted(request.POST.lists()), files))


def _content_of(file: "UploadedFile[bytes]") -> int:
    checksum = zlib.crc32(file.read())
    file.seek(0)
    return checksum


def _digest(facts: object) -> str:
    """A form may hold a password. Its key is never stored, so no guess can be checked."""
    return salted_hmac(__name__, ascii(facts), algorithm="sha256").hexdigest()
