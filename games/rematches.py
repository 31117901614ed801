"""Calling a rematch. Each table points to the next, so an evening is a chain of them."""

from contextlib import suppress

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.access.people import Person
from games.access.tables import barred_from, may_watch, why_not_call_rematch
from games.live import door
from games.live.commands import OfferRematch
from games.models import GameSession, Seat
from games.models.sessions import CODE_OUTLIVES_SESSION
from games.refusals import Unavailable
from games.rules import GAMES
from games.rules.errors import Refused
from games.rules.messages import Message
from games.tables import Setup, open_table


def latest_table(session: GameSession) -> GameSession:
    """Where this session's players went in the end. Without a rematch, it is the session itself."""
    while session.rematch:
        session = session.rematch
    return session


def why_not_call(session: GameSession, player: Player) -> Message | None:
    """Nothing if they may call a rematch from this table's page."""
    if not may_watch(player, barred_from(latest_table(session))):
        return Message("You were removed from the rematch.")
    return why_not_call_rematch(session, player)


def call_rematch(session: GameSession, player: Player) -> GameSession:
    """Opens the table after the latest. Of two people who call at once, both get the first's."""
    last, me = latest_table(session), Person.of(player)
    if last.ended_at is None:
        return last
    again = _open_after(last, player)
    try:
        door.send_sync(last.pk, OfferRematch(me, again.pk))
    except Refused as refusal:
        last.refresh_from_db()
        if last.rematch != again:
            again.delete()
        if isinstance(refusal, Unavailable) or last.rematch is None:
            raise
        return last.rematch
    if session.rematch == last and last.started_at is None:
        # Its rematch was never played. The chain leads on even if this does not get through.
        with suppress(Refused):
            door.send_sync(session.pk, OfferRematch(me, again.pk, replaces=last.pk))
    return again


@transaction.atomic
def _open_after(last: GameSession, host: Player) -> GameSession:
    setup = Setup.of_session(last)
    again = open_table(last.game, host, setup, club=last.club, drop_in=last.is_drop_in)
    free = GAMES[last.game].most_with(again.options, 0) - 1
    held = [Seat(player=each, state=Seat.State.HELD) for each in _expected(last, host)][:free]
    bots = last.seats.filter(player=None, state__in=Seat.PRESENT, fills_in=False)
    seats = [Seat(bot=bot.bot, bot_name=bot.bot_name) for bot in bots[: free - len(held)]] + held
    for number, seat in enumerate(seats, 1):
        seat.session, seat.number = again, number
    Seat.objects.bulk_create(seats)
    _keep_order(last, again, host)
    return again


def _keep_order(last: GameSession, again: GameSession, host: Player) -> None:
    """It is the same evening with the same people, so what the host has ruled still stands."""
    again.locked, again.watchers_chat = last.locked, last.watchers_chat
    again.save(update_fields=["locked", "watchers_chat"])
    again.barred.set(last.barred.exclude(pk=host.pk))
    again.muted.set(last.muted.all())
    again.admitted.set(last.admitted.all())


def _expected(last: GameSession, host: Player) -> list[Player]:
    """Those who stayed to the end, may still sit, and have no seat at another club table."""
    if last.ended_at is None or last.ended_at < timezone.now() - CODE_OUTLIVES_SESSION:
        return []
    seats = last.seats.filter(state__in=Seat.PRESENT, player__is_active=True).exclude(player=host)
    if last.club:
        taken = Seat.objects.filter(
            session__in=last.club.sessions.open(),
            state__in=Seat.PRESENT,
            player__isnull=False,
        )
        seats = seats.exclude(player__in=taken.values("player"))
    players = (seat.player for seat in seats.select_related("player"))
    return [each for each in players if each and not why_not_call_rematch(last, each)]
