"""What members are told when a night is planned, changed, cancelled or put back on."""

from collections.abc import Collection, Iterator, Sequence
from uuid import uuid4

from django.db.models import Q
from django.urls import reverse

from accounts.models import Player
from games.registry import SPECS
from games.rules.messages import Message
from leagues.models import GameNight, League, Reply
from leagues.models.nights import OVER_AFTER
from leagues.models.notices import Notice
from leagues.notices.addressing import closing_key
from leagues.notices.posting import post, when

_TAKEN_AWAY = {
    "place": Message("It no longer has a place."),
    "call_link": Message("It no longer has a call."),
    "note": Message("The note was removed."),
    "counts_double": Message("It no longer counts double."),
    "same_deals": Message("Each table now gets deals of its own."),
    "seats_itself": Message("An organiser will make the tables."),
}
_SEATING = {
    GameNight.Seating.CHANCE.value: Message("Tables are now drawn at random."),
    GameNight.Seating.RATING.value: Message("Tables are now made by rating."),
    GameNight.Seating.MIXING.value: Message("Tables now bring new opponents together."),
}


def game_of(night: GameNight) -> str:
    return SPECS[night.game].rules.name


def planned(night: GameNight, by: Player | None) -> None:
    if night.weekly:
        headline = Message("New weekly game night: {game}", game=game_of(night))
    else:
        headline = Message("New game night: {game}", game=game_of(night))
    double = Message("It counts double.") if night.counts_double else ""
    same = Message("Every table gets the same deals.") if night.same_deals else ""
    _tell([night], headline, [night.note, double, same], by=by, to=None)


def changed(
    before: GameNight, nights: Sequence[GameNight], fields: Collection[str], by: Player | None
) -> None:
    """``before`` is the first of ``nights`` as it was. They all get one notice between them."""
    night = nights[0]
    if night.starts_at != before.starts_at:
        headline = Message("{game} night has moved", game=game_of(before))
    else:
        headline = Message("{game} night has changed", game=game_of(before))
    details = [*_changes(before, night, fields), _and_later(nights)]
    _tell(nights, headline, details, by=by, to=_who_answered(nights))


def _changes(before: GameNight, night: GameNight, fields: Collection[str]) -> Iterator[Message]:
    if night.starts_at != before.starts_at:
        yield Message(
            "It was to start on {old}, and now starts on {new}.",
            old=when(before.starts_at, night.league),
            new=when(night.starts_at, night.league),
        )
        yield Message("Your answer stands, so change it if you need to.")
    yield from (_what_it_is_now(night, field) for field in fields if field not in ("day", "time"))


def _what_it_is_now(night: GameNight, field: str) -> Message:
    if not getattr(night, field):
        return _TAKEN_AWAY[field]
    return {
        "game": Message("The game is now {game}.", game=game_of(night)),
        "place": Message("The place is now: {place}", place=night.place),
        "call_link": Message("It has a new call link."),
        "note": Message("The note now says: {note}", note=night.note),
        "counts_double": Message("It now counts double."),
        "same_deals": Message("Every table now gets the same deals."),
        "seats_itself": Message("Whoever has checked in will be seated at the start time."),
        "seating": _SEATING[night.seating],
    }[field]


def cancelled(nights: Sequence[GameNight], by: Player | None) -> None:
    night = nights[0]
    headline = Message("{game} night is cancelled", game=game_of(night))
    was = Message("It was to start on {old}.", old=when(night.starts_at, night.league))
    _tell(nights, headline, [was, _and_later(nights)], by=by, to=_who_answered(nights))


def restored(nights: Sequence[GameNight], by: Player | None) -> None:
    headline = Message("{game} night is back on", game=game_of(nights[0]))
    _tell(nights, headline, [_and_later(nights)], by=by, to=_who_answered(nights))


def zone_changed(league: League, nights: Sequence[GameNight], by: Player | None) -> None:
    why = Message(
        "The league now follows {zone} time, and its nights keep their time on the clock.",
        zone=league.time_zone,
    )
    _tell(nights, Message("Game nights have moved"), [why], by=by, to=_who_answered(nights))


def league_put_away(league: League, by: Player) -> None:
    headline = Message("The league has closed, and its game nights are off")
    _tell_of_all(league, closing_key(league), headline, by)


def league_reopened(league: League) -> None:
    headline = Message("The league has reopened, and its game nights are back on")
    _tell_of_all(league, f"reopened:{uuid4()}", headline, None)


def _tell_of_all(league: League, key: str, headline: Message, by: Player | None) -> None:
    if nights := list(league.nights.not_past().filter(cancelled=False, seated=False)):
        post(
            league,
            Notice.Kind.NIGHT,
            key,
            headline,
            path=reverse("league_nights", args=[league.slug]),
            to=_who_answered(nights),
            in_chat=True,
            by=by,
        )


def _and_later(nights: Sequence[GameNight]) -> str:
    return Message("The same goes for the weeks after it.") if len(nights) > 1 else ""


def _who_answered(nights: Sequence[GameNight]) -> set[int]:
    """A change to a whole series also concerns its regulars, who may answer a week at a time."""
    theirs = Q(night__in=nights)
    if len(nights) > 1:
        theirs |= Q(night__series__in={night.series for night in nights})
    replies = Reply.objects.filter(theirs).exclude(coming=None)
    return set(replies.values_list("player", flat=True))


def _tell(
    nights: Sequence[GameNight],
    headline: Message,
    details: Sequence[str],
    *,
    by: Player | None,
    to: set[int] | None,
) -> None:
    night, last_ends_at = nights[0], nights[-1].starts_at + OVER_AFTER
    post(
        night.league,
        Notice.Kind.NIGHT,
        f"night:{night.pk}:revision:{night.revision}",
        headline,
        path=night.get_absolute_url(),
        details=details,
        to=to,
        in_chat=True,
        # A night that is off has no place to go to, and no call to join.
        night=None if night.is_over else night,
        expires_at=None if night.is_past else last_ends_at,
        by=by,
    )
