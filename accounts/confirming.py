"""The page on which an action in the admin asks before it acts."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.forms import BaseForm
from django.http import HttpRequest
from django.template.response import TemplateResponse


def is_confirmed(request: HttpRequest) -> bool:
    return "confirmed" in request.POST


def ask_first(
    model_admin: "admin.ModelAdmin[Any]",
    request: HttpRequest,
    chosen: Iterable[Model],
    *,
    action: str,
    question: str,
    consequences: str,
    answer: str,
    form: BaseForm | None = None,
) -> TemplateResponse:
    """It posts the same ``action`` back for just these rows, whatever the list holds by then."""
    context = {
        **model_admin.admin_site.each_context(request),
        "opts": model_admin.opts,
        "title": question,
        "chosen": chosen,
        "action": action,
        "consequences": consequences,
        "answer": answer,
        "form": form,
    }
    return TemplateResponse(request, "admin/ask_first.html", context)
