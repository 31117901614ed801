"""How the scorekeeper's pages say no."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.refusals import Discarded

View = Callable[..., HttpResponse]


def with_sheet_error_pages(view: View) -> View:
    """They lead back to the sheet or, if it is out of reach, list the rounds left on the phone."""

    @wraps(view)
    def wrapper(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
        context: dict[str, Any]
        try:
            return view(request, pk, **arguments)
        except PermissionDenied as refusal:
            template, context, status = "denied", {"reason": str(refusal)}, 403
        except Discarded as gone:
            template, context, status = "discarded", {"club_id": gone.club_id}, 410
        except Http404:
            template, context, status = "missing", {}, 404
        return render(request, f"scorekeeper/{template}.html", context | {"pk": pk}, status=status)

    return wrapper
