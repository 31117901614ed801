"""A league's game nights as a calendar that members subscribe to."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event, Timezone, vDuration, vUri

from accounts.languages import offered
from accounts.links import shareable
from games.models import Membership
from leagues.models import GameNight, League
from leagues.models.nights import CHECK_IN_BEFORE

USUAL_LENGTH = timedelta(hours=3)
KEPT_FOR = timedelta(days=90)
REFRESH_EVERY = timedelta(hours=1)
_SALT = "leagues.calendar"


def feed_token(membership: Membership) -> str:
    """Calendar programs cannot log in. The token dies with the membership."""
    return signing.Signer(salt=_SALT, sep=".").sign(str(membership.pk))


def membership_of(token: str) -> Membership | None:
    try:
        membership = signing.Signer(salt=_SALT, sep=".").unsign(token)
    except signing.BadSignature:
        return None
    memberships = Membership.objects.filter(club__deleted_at=None, club__league__isnull=False)
    return memberships.select_related("player", "club__league").filter(pk=int(membership)).first()


def calendar_for(membership: Membership, request: HttpRequest) -> HttpResponse:
    """A calendar program has no cookie, and few say what language their user reads."""
    language = offered(request.GET.get("language")) or membership.player.reads
    with translation.override(language):
        calendar = _calendar_of(membership.club.league, request)
    headers = {"Content-Language": language}
    return HttpResponse(calendar, "text/calendar; charset=utf-8", headers=headers)


def _calendar_of(league: League, request: HttpRequest) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Card Night//Game nights//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", league.name)
    # RFC 7986's name for it, and Microsoft's.
    calendar.add("refresh-interval", vDuration(REFRESH_EVERY), {"value": "DURATION"})
    calendar.add("x-published-ttl", vDuration(REFRESH_EVERY))
    # A calendar must have a component, even when no night is planned.
    calendar.add_component(Timezone.from_tzid("UTC"))
    kept = league.nights.filter(starts_at__gte=timezone.now() - KEPT_FOR)
    for night in kept.order_by("starts_at"):
        calendar.add_component(_event_of(night, request))
    return bytes(calendar.to_ical())


def _event_of(night: GameNight, request: HttpRequest) -> Event:
    event = Event()
    event.add("uid", night.calendar_uid)
    event.add("sequence", night.revision)
    # In a calendar with no METHOD, RFC 5545 gives these two the same meaning.
    event.add("dtstamp", night.revised_at)
    event.add("last-modified", night.revised_at)
    event.add("dtstart", night.starts_at)
    event.add("dtend", night.starts_at + USUAL_LENGTH)
    event.add("url", shareable(night.get_absolute_url(), request))
    about = {"game": night.get_game_display(), "league": night.league.name}
    if night.is_off:
        event.add("status", "CANCELLED")
        # For programs that show a cancelled event like any other.
        event.add("summary", _("Cancelled: {game} with {league}").format_map(about))
        event.add("description", night.note)
    else:
        event.add("status", "CONFIRMED")
        event.add("summary", _("{game}: {league}").format_map(about))
        _add_whereabouts(event, night)
        event.add_component(_alarm(_("{game} with {league}: check-in is open").format_map(about)))
    return event


def _add_whereabouts(event: Event, night: GameNight) -> None:
    """The call is in the description too, for programs that do not know CONFERENCE."""
    lines = [night.note]
    if where := night.place or night.call_link:
        event.add("location", where)
    if night.call_link:
        lines.append(_("Join the call: {link}").format(link=night.call_link))
        event.add("conference", vUri(iri_to_uri(night.call_link)), {"value": "URI"})
    event.add("description", "\n".join(filter(None, lines)))


def _alarm(words: str) -> Alarm:
    alarm = Alarm()
    alarm.add("action", "DISPLAY")
    alarm.add("description", words)
    alarm.add("trigger", -CHECK_IN_BEFORE)
    return alarm
