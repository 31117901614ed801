"""Filters that put players' names, which are their own text, into lists and sentences."""

from collections.abc import Iterable, Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from games.templatetags.figures import linked, local_time, pictured
from games.templatetags.words import comma_list, isolated
from games.words import in_words
from leagues.models import League, Line, Ruling, Season

register = template.Library()


@register.filter
def all_linked(players: Iterable[Player], query: str) -> list[SafeString]:
    return [linked(player, query) for player in players]


@register.filter
def winners(lines: Iterable[Line]) -> list[Player]:
    return [line.player for line in lines if line.place == 1]


@register.filter
def runners_up(lines: Iterable[Line]) -> list[SafeString]:
    return [pictured(line.player) for line in lines if line.place != 1]


@register.filter
def names_of(players: Iterable[Player]) -> list[SafeString]:
    return [isolated(player.name) for player in players]


@register.filter
def titles_of(seasons: Iterable[Season]) -> list[SafeString]:
    return [isolated(in_words(season.title)) for season in seasons]


@register.filter
def at_most(names: Sequence[str], most: int) -> SafeString:
    """Such as "North, East and 3 more"."""
    return _and_more(comma_list(names[:most]), len(names) - most)


@register.filter
def side_by_side(faces: Sequence[SafeString], most: int) -> SafeString:
    """As ``at_most``, for names that their portraits keep apart without commas."""
    return _and_more(format_html_join(" ", "{}", zip(faces[:most])), len(faces) - most)


def _and_more(shown: SafeString, more: int) -> SafeString:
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
