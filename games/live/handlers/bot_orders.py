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
    if not room.running or room.game.between_rounds or room.table.purpose:
        room.party.bot_order = None
    elif room.party.bot_order_round != room.game.rounds and (bot := room.table.spec.bots.orders):
        room.party.bot_order_round = room.game.rounds
        if bots := [seat for seat in room.game.playing if room.table.seats[seat].bot]:
            _plan(room, bot, room.chance.choice(bots))


def _plan(room: Room, bot: Bot, seat: int) -> None:
    if plan := bot(room.game.view(seat), room.chance):
        due = room.now + plan.delay * settings.TABLE_PACE
        room.party.bot_order = Planned(due, seat, plan.move, "bot")


def alarms(room: Room) -> Iterator[Alarm]:
    if planned := room.party.bot_order:
        yield Alarm(planned.due, partial(_order, room, planned))


def _order(room: Room, planned: Planned) -> None:
    room.party.bot_order = None
    if all(order.target != planned.move.target for order in room.party.orders):
        with suppress(Refused):
            party.give_order(room, planned.seat, planned.move, planned.by)
