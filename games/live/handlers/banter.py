"""Bots pulling rank: at most one order a round between them, and none that is unwelcome."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from django.conf import settings

from games.bots.plan import Bot
from games.live.handlers import party
from games.live.state.memory import Alarm, Planned
from games.live.state.room import Room
from games.rules.errors import Refused


def keep_up(room: Room) -> None:
    if not room.running or room.game.between_rounds:
        room.party.banter = None
    elif room.party.bantered_in != room.game.rounds and (banter := room.table.spec.bots.banter):
        room.party.bantered_in = room.game.rounds
        if bots := [seat for seat in room.game.playing if room.table.seats[seat].bot]:
            _plan(room, banter, room.chance.choice(bots))


def _plan(room: Room, banter: Bot, seat: int) -> None:
    if plan := banter(room.game.view(seat), room.chance):
        due = room.now + plan.delay * settings.TABLE_PACE
        room.party.banter = Planned(due, seat, plan.move, "bot")


def alarms(room: Room) -> Iterator[Alarm]:
    if planned := room.party.banter:
        yield Alarm(planned.due, partial(_order, room, planned))


def _order(room: Room, planned: Planned) -> None:
    room.party.banter = None
    if all(order.target != planned.move.target for order in room.party.orders):
        with suppress(Refused):
            party.give_order(room, planned.seat, planned.move, planned.by)
