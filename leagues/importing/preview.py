"""The sessions and people that a preview lists."""

from collections.abc import Iterable
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timezone import localtime
from django.utils.translation import gettext

from accounts.models import Player
from games.rules.messages import Message
from games.words import in_words
from leagues.importing.matching import people_in
from leagues.importing.plan import Correction
from leagues.importing.reader import FileSession
from leagues.models import League
from leagues.names import name_key


class ShownCorrection(NamedTuple):
    session: FileSession
    earlier_pk: int
    before: list[SafeString]
    after: list[SafeString]
    answer: str


class PersonOption(NamedTuple):
    player: Player
    label: str
    long_label: str
    """With what tells them from a namesake."""


def shown_correction(correction: Correction, answer: str) -> ShownCorrection:
    session, earlier = correction.session, correction.earlier
    before = finishing_order(((each.name, each.place) for each in earlier.places), "\xa0")
    after = finishing_order(session.places.items(), "\xa0")
    return ShownCorrection(session, earlier.pk, before, after, answer)


def finishing_order(places: Iterable[tuple[str, int | None]], space: str) -> list[SafeString]:
    return [format_html("{}{}<bdi>{}</bdi>", ordinal(place), space, name) for name, place in places]


def people_to_choose(league: League) -> list[PersonOption]:
    members = set(league.club.memberships.values_list("player", flat=True))
    banned = set(league.departures.filter(banned=True).values_list("player", flat=True))

    def label(player: Player) -> str:
        if player.pk in members:
            return player.name
        if player.pk in banned:
            return Message("{name} (banned)", name=player.name)
        return Message("{name} (former member)", name=player.name)

    return [
        _option(each, label(each))
        for each in sorted(people_in(league), key=lambda each: (name_key(each.name), each.pk))
    ]


def _option(player: Player, label: str) -> PersonOption:
    """Put into words here, since every name on the page lists every option."""
    day = date_format(localtime(player.date_joined), gettext("j M Y"))
    match player.kind:
        case Player.Kind.ACCOUNT:
            long = Message("{name} (account, since {day})", name=label, day=day)
        case Player.Kind.GUEST:
            long = Message("{name} (guest, since {day})", name=label, day=day)
        case Player.Kind.NAME_ONLY:
            long = Message("{name} (name only, since {day})", name=label, day=day)
        case _:
            long = Message("{name} (deleted, since {day})", name=label, day=day)
    return PersonOption(player, in_words(label), in_words(long))
