"""A time as a message, for words that are stored before their reader's language is known."""

from datetime import date, datetime

from django.utils import translation
from django.utils.dates import MONTHS, WEEKDAYS

from games.rules.messages import Code, Message
from leagues.models import League


def when(moment: datetime, league: League) -> Message:
    """Such as "Friday 8 January at 20:00 (Europe/London time)"."""
    local = moment.astimezone(league.zone)
    return Message(
        "{weekday} {day} {month} at {time} ({zone} time)",
        weekday=weekday_of(local),
        day=local.day,
        month=month_of(local),
        time=f"{local:%H:%M}",
        zone=league.time_zone,
    )


def weekday_of(day: date) -> Message:
    return _calendar_word(WEEKDAYS[day.weekday()])


def month_of(day: date) -> Message:
    return _calendar_word(MONTHS[day.month])


def _calendar_word(word: object) -> Message:
    # Django's own catalogues translate these, by their English.
    with translation.override(None):
        return Message(Code(str(word)))
