"""A league's game nights as a calendar that members subscribe to."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event, Timezone

from accounts.links import shareable
from games.models import Membership
from leagues.models import League

USUAL_LENGTH = timedelta(hours=3)
KEPT_FOR = timedelta(days=90)
_SALT = "leagues.calendar"


def feed_token(membership: Membership) -> str:
    """Calendar programs cannot log in. The token dies with the membership."""
    return signing.Signer(salt=_SALT, sep=".").sign(str(membership.pk))


def league_of(token: str) -> League | None:
    try:
        membership = signing.Signer(salt=_SALT, sep=".").unsign(token)
    except signing.BadSignature:
        return None
    return League.objects.filter(club__memberships=int(membership)).first()


def calendar_of(league: League, request: HttpRequest) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Card Night//Game nights//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", league.name)
    # A calendar must have a component, even when no night is planned.
    calendar.add_component(Timezone.from_tzid("UTC"))
    now = timezone.now()
    for night in league.nights.filter(starts_at__gte=now - KEPT_FOR).order_by("starts_at"):
        event = Event()
        event.add("uid", f"{night.series}-{night.day}")
        event.add("dtstamp", now)
        event.add("dtstart", night.starts_at)
        event.add("dtend", night.starts_at + USUAL_LENGTH)
        event.add(
            "summary",
            _("{game}: {league}").format(game=night.get_game_display(), league=league.name),
        )
        event.add("description", night.note)
        event.add("url", shareable(night.get_absolute_url(), request))
        event.add("status", "CANCELLED" if night.cancelled else "CONFIRMED")
        calendar.add_component(event)
    return bytes(calendar.to_ical())
