"""Filters that every template has, for text that must follow the reader's language."""

from collections.abc import Iterable

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from accounts.names import as_stored
from games.rules import messages
from games.words import in_words

register = template.Library()
register.filter("words", in_words)
register.filter(as_stored)


@register.filter
def isolated(name: str) -> SafeString:
    """A name for a ``blocktranslate``, which its own direction of writing cannot reorder."""
    return format_html("<bdi>{}</bdi>", name)


@register.filter
def all_isolated(names: Iterable[str]) -> list[SafeString]:
    return [isolated(name) for name in names]


@register.filter
def comma_list(items: Iterable[str]) -> SafeString:
    """Such as "North, East, South"."""
    return SafeString(in_words(messages.comma_list(*map(conditional_escape, items))))


@register.filter
def and_list(items: Iterable[str]) -> SafeString:
    """Such as "North, East and South"."""
    escaped = [conditional_escape(item) for item in items]
    return SafeString(in_words(messages.and_list(*escaped)) if escaped else "")
