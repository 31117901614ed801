"""A table that opens in the middle of things. Its rows are written before it has a runner."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.live.handlers.seating import BOT_NAMES
from games.models import DealSet, Event, GameSession, Seat
from games.parts.coaching import Position
from games.rules.events import dump_event
from games.tables import Setup, open_table


class Opponent(NamedTuple):
    level: str
    name: str = ""
    """Without one, it takes the next that is free."""


def open_at(
    position: Position,
    game: str,
    player: Player,
    seats: Sequence[Opponent | None],
    *,
    purpose: str,
    family_friendly: bool,
    deals: DealSet | None = None,
) -> GameSession:
    """The player has the seat that no opponent has."""
    setup = Setup(dict(position.options), family_friendly=family_friendly)
    taken = {player.name, *(each.name for each in seats if each)}
    names = (name for name in BOT_NAMES if name not in taken)
    with transaction.atomic():
        session = open_table(game, player, setup, purpose=purpose, deals=deals)
        session.status, session.started_at = GameSession.Status.PLAYING, timezone.now()
        session.founders = len(seats)
        session.save(update_fields=["status", "started_at", "founders"])
        session.seats.update(number=seats.index(None))
        Seat.objects.bulk_create(
            Seat(session=session, number=number, bot=bot.level, bot_name=bot.name or next(names))
            for number, bot in enumerate(seats)
            if bot
        )
        Event.objects.bulk_create(
            Event(
                session=session,
                number=number,
                data=dump_event(event) | {"at": 0},
                **({} if number else {"checkpoint": position.checkpoint}),
            )
            for number, event in enumerate(position.events)
        )
    return session
