"""The pages for a sheet that may not be changed, was thrown away, or is not there."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.access.sheets import Discarded
from games.refusals import Forbidden
from games.words import in_words


def with_sheet_error_pages(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """They lead back to the sheet or, if it is out of reach, list the rounds left on the phone."""

    @wraps(view)
    def wrapper(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
        context: dict[str, Any]
        try:
            return view(request, pk, **arguments)
        except Forbidden as refusal:
            template, context, status = "denied", {"reason": in_words(refusal)}, 403
        except Discarded as gone:
            template, context, status = "discarded", {"club_id": gone.club_id}, 410
        except Http404:
            template, context, status = "missing", {}, 404
        return render(request, f"scorekeeper/{template}.html", context | {"pk": pk}, status=status)

    return wrapper
