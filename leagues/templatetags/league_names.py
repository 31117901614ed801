"""Filters that put players' names, which are their own text, into lists and sentences."""

from collections.abc import Iterable, Sequence

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.templatetags.figures import linked, local_time
from games.templatetags.words import comma_list, isolated
from leagues.models import League, Line, Ruling

register = template.Library()


@register.filter
def all_linked(players: Iterable[Player], query: str) -> list[SafeString]:
    return [linked(player, query) for player in players]


@register.filter
def finishers(lines: Iterable[Line]) -> list[SafeString]:
    """The winners are crowned."""
    names = ((line.place, isolated(line.player.name)) for line in lines)
    return [
        format_html("<strong>♛&nbsp;{}</strong>", name) if place == 1 else name
        for place, name in names
    ]


@register.filter
def at_most(names: Sequence[str], most: int) -> SafeString:
    """Such as "North, East and 3 more"."""
    shown, more = comma_list(names[:most]), len(names) - most
    if more <= 0:
        return shown
    text = ngettext("{names} and {count} more", "{names} and {count} more", more)
    return format_html(text, names=shown, count=more)


@register.filter
def ruling_in_words(ruling: Ruling, league: League) -> SafeString:
    """What was decided, by whom, when and why."""
    texts: dict[str, tuple[str, str]] = {
        Ruling.Kind.HOLD: (
            _("Sent for approval, {time}"),
            _("Sent for approval by {name}, {time}"),
        ),
        Ruling.Kind.APPROVE: (_("Approved, {time}"), _("Approved by {name}, {time}")),
        Ruling.Kind.VOID: (_("Voided, {time}"), _("Voided by {name}, {time}")),
        Ruling.Kind.RESTORE: (_("Restored, {time}"), _("Restored by {name}, {time}")),
    }
    unsigned, signed = texts[ruling.kind]
    time = local_time(ruling.at, league.zone)
    if ruling.by:
        said = format_html(signed, name=isolated(ruling.by.name), time=time)
    else:
        said = format_html(unsigned, time=time)
    if not ruling.reason:
        return said
    return format_html(_("{ruling}: “{reason}”"), ruling=said, reason=isolated(ruling.reason))
