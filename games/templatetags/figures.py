"""Figures as the dashboards print them. What was never measured is a dash, not a zero."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, tzinfo
from fractions import Fraction
from functools import lru_cache
from typing import Any

from django import template
from django.urls import reverse
from django.utils import dateformat
from django.utils.formats import get_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from accounts.models import Player
from accounts.templatetags.avatars import portrait
from games.models import Placing, Seat
from games.sheets import avatar_of

register = template.Library()
register.filter(avatar_of)

NOTHING = "–"


def points(exact: Fraction) -> str:
    """To two places, with halves rounded up. It is the same in any language, as a CSV needs."""
    hundredths = (200 * exact.numerator + exact.denominator) // (2 * exact.denominator)
    return f"{'-' * (hundredths < 0)}{abs(hundredths) // 100}.{abs(hundredths) % 100:02}"


@register.filter("points")
def local_points(exact: Fraction) -> str:
    return _local(points(exact)).replace("-", "−")


@register.filter
def signed_points(exact: Fraction) -> str:
    return "+" * (exact > 0) + local_points(exact)


@register.filter
def figure(value: float | Fraction | None, places: int = 0) -> str:
    return NOTHING if value is None else _local(f"{float(value):.{places}f}")


@register.filter
def signed(value: float, places: int = 0) -> str:
    return _local(f"{value:+z.{places}f}").replace("-", "−")


@register.filter
def seconds(milliseconds: float | None) -> str:
    if milliseconds is None:
        return NOTHING
    return gettext("{seconds} s").format(seconds=figure(milliseconds / 1000, 2))


def _local(number: str) -> str:
    return number.replace(".", get_format("DECIMAL_SEPARATOR")) if "." in number else number


@register.filter
def nth(place: int | None) -> str:
    """Django's ``ordinal`` will not do: its French has markup and a 21er, and its Japanese 番目."""
    if place is None:
        return NOTHING
    if place == 1:
        # Translators: A finishing place, as plain text: 1er, 1., 1.º, 1位.
        return pgettext("place 1", "{number}st").format(number=place)
    match 0 if place % 100 in (11, 12, 13) else place % 10:
        case 1:
            pattern = pgettext("places 21, 31, 41…", "{number}st")
        case 2:
            pattern = pgettext("places 2, 22, 32…", "{number}nd")
        case 3:
            pattern = pgettext("places 3, 23, 33…", "{number}rd")
        case _:
            pattern = pgettext("places 4 to 20, 24 to 30…", "{number}th")
    return pattern.format(number=place)


@register.filter
def place_or_score(placing: Placing) -> str:
    return nth(placing.place) if placing.score is None else str(placing.score)


@register.filter
def linked(who: Player | Seat, query: str = "") -> SafeString:
    """A face and a name that lead to their player's dashboard, through the filter in this query."""
    pk = who.player_id if isinstance(who, Seat) else who.pk
    if pk is None:
        is_bot = isinstance(who, Seat) and who.bot
        kind = gettext("bot") if is_bot else pgettext("a player who is no member", "visitor")
        return format_html('{} <span class="tag">{}</span>', pictured(who), kind)
    url = address(pk, "player") + (query and f"?{query}")
    return format_html('<a class="who" href="{}">{}</a>', url, _face_and_name(who))


@register.filter
def pictured(who: Player | Seat) -> SafeString:
    """A face and a name that lead nowhere."""
    return format_html('<span class="who">{}</span>', _face_and_name(who))


def _face_and_name(who: Player | Seat) -> SafeString:
    avatar = avatar_of(who) if isinstance(who, Seat) else who.avatar
    return format_html("{}<bdi>{}</bdi>", portrait(avatar), who.name)


@register.filter
@lru_cache(maxsize=4096)
def address(player_id: int, page: str) -> str:
    """Of one of a player's pages. Kept, since a large league's table asks for hundreds."""
    return reverse(page, args=[player_id])


@register.filter
def local_time(moment: datetime, zone: tzinfo = UTC) -> SafeString:
    """In this zone, until ``history/clock.js`` puts it in the reader's own."""
    # Translators: This and the like are patterns for Django's date filter: D j. M Y, Y年n月j日(D).
    words = dateformat.format(moment.astimezone(zone), gettext("D j M Y, H:i T"))
    return format_html('<time class="local" datetime="{}">{}</time>', moment.isoformat(), words)


@register.simple_tag
def days(first: date, last: date) -> str:
    """A span of days, which says its year once if it can."""
    in_full = gettext("j M Y")
    end = dateformat.format(last, in_full)
    if first == last:
        return end
    start = dateformat.format(first, gettext("j M") if first.year == last.year else in_full)
    return pgettext("a span of days", "{first} to {last}").format(first=start, last=end)


@register.filter
def at(mapping: Mapping[Any, Any], key: object) -> Any:
    return mapping.get(key)
