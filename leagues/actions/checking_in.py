"""Coming to a game night, and going."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.access.people import person_at
from games.live.commands import Sit
from games.live.door import send_sync
from games.models import GameSession, Seat
from games.rules.errors import Refused
from leagues.actions.errors import NotAllowed
from leagues.actions.line_ups import final_to_seat
from leagues.actions.nights import answer
from leagues.actions.rooms import rooms_at
from leagues.actions.same_deals import may_be_dealt_in
from leagues.actions.seating import record_older_tables
from leagues.actions.sittings import Sitting, is_stalled
from leagues.actions.unseating import leave_all, leave_waiting_rooms
from leagues.actions.whereabouts import final_at, runs_itself, seats_at, table_of, tables_of
from leagues.attribution import sittings_of
from leagues.models import GameNight, Reply


def check_in(night: GameNight, player: Player, *, at_once: bool = False) -> GameSession | None:
    """Returns the player's table, once the night has tables.

    At a night that runs itself this also asks for the next sitting, which someone who has just
    played waits for, unless they want a seat ``at_once``.
    """
    with transaction.atomic():
        night = GameNight.objects.select_for_update().get(pk=night.pk)
        if not night.is_on:
            raise NotAllowed("Check-in opens an hour before the night starts, until it is over.")
        here = {"coming": True, "checked_in": True}
        Reply.objects.update_or_create(night=night, player=player, defaults=here)
    if by_itself := runs_itself(night):
        _ask_for_a_table(night, player)
    if (table := table_of(night, player.pk)) or not night.seated:
        return table
    if at_once or not (by_itself or final_at(night)):
        return _seat_latecomer(night, player)
    sitting = Sitting.of(night)
    if sitting.is_in_break or sitting.was_played_by([player.pk]):
        return None
    # With no table to take them, they wait, and the night's page says for what.
    with suppress(NotAllowed):
        return _seat_latecomer(night, player)
    return None


def _ask_for_a_table(night: GameNight, player: Player) -> None:
    """They pass up any rematch that holds a seat for them."""
    held = Seat.objects.filter(player=player, state=Seat.State.HELD).values("session")
    leave_all(tables_of(night).filter(pk__in=held).exclude(pk__in=sittings_of(night)), player)
    with transaction.atomic():
        GameNight.objects.select_for_update().get(pk=night.pk)
        if table_of(night, player.pk) is None:
            record_older_tables(night)
            night.replies.filter(player=player).update(table=None)


def check_out(night: GameNight, player: Player) -> None:
    """Also gives up a seat that is waiting for them. A game in play is left at its own table."""
    answer(night, player, coming=False)
    leave_all(tables_of(night).filter(status=GameSession.Status.WAITING), player)


def tables_for_latecomers(night: GameNight) -> list[GameSession]:
    """The smallest first. Never a final, nor a waiting room that everyone has given up on."""
    if final_to_seat(night):
        return []
    tonight: QuerySet[Any] = tables_of(night).filter(as_final=None).with_headcount()
    smallest_first: list[GameSession] = list(tonight.order_by("headcount", "pk"))
    return [table for table in smallest_first if table.attended or not is_stalled(table)]


def _seat_latecomer(night: GameNight, player: Player) -> GameSession:
    room = next((room for room in rooms_at(night).values() if player in room), [])
    with_their_room = set(seats_at(night).filter(player__in=room).values_list("session", flat=True))
    in_use = tables_for_latecomers(night)
    tables = [table for table in in_use if may_be_dealt_in(table, player.pk)]
    for table in sorted(tables, key=lambda table: table.pk not in with_their_room):
        try:
            send_sync(table.pk, Sit(person_at(table, player)))
        except Refused:
            continue
        _note_latecomer(night, player, table)
        return table
    if any(table.locked for table in tables):
        raise NotAllowed("You are checked in, but a table is locked. Ask its host to unlock it.")
    if tables != in_use:
        raise NotAllowed(
            "You are checked in, and wait for a new table, since the others have begun the deals "
            "that they share."
        )
    raise NotAllowed("You are checked in, but no table can take you until the next sitting.")


@transaction.atomic
def _note_latecomer(night: GameNight, player: Player, table: GameSession) -> None:
    record_older_tables(night)
    night.replies.filter(player=player).update(table=table)
    leave_waiting_rooms(night.league, player, but=table)
