"""What every form that posts must carry. It is a builtin, so templates need not load it."""

import secrets

from django import template
from django.utils.html import format_html

from accounts.repeats import FIELD

register = template.Library()


@register.simple_tag(takes_context=True)
def form_tokens(context: template.Context) -> str:
    """Django's CSRF token, and a key by which the server knows this form if it comes twice."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="{}" value="{}">',
        context["csrf_token"],
        FIELD,
        secrets.token_urlsafe(16),
    )
