"""The daily deal on other pages. Templates load this as ``daily``."""

from datetime import date

from django import template
from django.conf import settings

from accounts.models import Player
from games.daily.days import today
from games.daily.pages import DailyPage

register = template.Library()


@register.simple_tag
def daily_page(reader: Player | None, day: date | None = None) -> DailyPage | None:
    """It reads nothing until it is asked. Nothing, if the site has no daily deal."""
    return DailyPage(day or today(), reader or None) if settings.DAILY_DEAL else None
