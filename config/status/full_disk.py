"""What visitors are told when the disk is full."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from games import disk

TEMPLATE = "site/disk_full.html"


def context(request: HttpRequest) -> dict[str, Any]:
    return {"disk_is_full": lambda: disk.is_full(settings.DATA_DIR)}


def response(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since even reading a session may need room."""
    page = HttpResponse(render_to_string(TEMPLATE), status=507)
    if request.method == "POST" and "HX-Request" in request.headers:
        # htmx shows nothing of an error page.
        page["HX-Redirect"] = reverse("disk_full")
    return page
