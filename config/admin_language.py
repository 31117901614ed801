"""Keeps the admin in English."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin


class EnglishAdminMiddleware(MiddlewareMixin):
    """Django translates its half of each page, which would mix two languages in a sentence."""

    def process_view(self, request: HttpRequest, *view_and_arguments: Any) -> None:
        if request.resolver_match and request.resolver_match.namespace == "admin":
            translation.activate(settings.LANGUAGE_CODE)
            request.LANGUAGE_CODE = settings.LANGUAGE_CODE
