"""Finding a seat among strangers, or opening a table for them to find."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.access.people import Person
from games.anyone import offers
from games.live import door
from games.live.commands import Leave, Sit
from games.models import GameSession, Lobby, Seat
from games.models.sessions import SessionQuerySet
from games.rules import GAMES
from games.rules.errors import Refused
from games.tables import Setup, open_table

MOST_REFUSALS = 8
DESERTED_AFTER = timedelta(minutes=2)


def seat_anywhere(player: Player, game: str, *, avoiding: Iterable[int] = ()) -> GameSession:
    """Call it outside any transaction. A new table deals once its players have connected."""
    setup = Setup(dict(GAMES[game].usual_length), listed=True)
    table = _seat(player, game, avoiding, lambda: open_table(game, player, setup, drop_in=True))
    assert table is not None
    for old in _deserted(player, game):
        if old.is_drop_in:
            with suppress(Refused):
                door.send_sync(old.pk, Leave(Person.of(player)))
    return table


def _seated_at(player: Player, game: str) -> SessionQuerySet:
    return GameSession.objects.open().filter(game=game, listed=True).seating(player)


def _deserted(player: Player, game: str) -> SessionQuerySet:
    """Where they still have a seat, and would find nobody."""
    return _seated_at(player, game).filter(
        attended=False, attended_at__lt=timezone.now() - DESERTED_AFTER
    )


def instead_of_rematch(ended: GameSession, player: Player) -> GameSession | None:
    """Someone who finished alone at a drop-in table came for company, and now there may be some."""
    if not (settings.PUBLIC_PLAY and ended.is_drop_in) or ended.locked:
        return None
    others = ended.seats.filter(state__in=Seat.PRESENT, fills_in=False).exclude(player=player)
    return None if others.exists() else _seat(player, ended.game, (), lambda: None)


def _seat(
    player: Player,
    game: str,
    avoiding: Iterable[int],
    otherwise: Callable[[], GameSession | None],
) -> GameSession | None:
    """Looking and opening are one step for all who ask, and sitting down is another.

    A table commits on a connection of its own, so it cannot be asked while the lock is held.
    """
    tried, refusals = set(avoiding), 0
    theirs = _seated_at(player, game).exclude(pk__in=_deserted(player, game).values("pk"))
    while True:
        with transaction.atomic():
            Lobby.objects.select_for_update().get_or_create(game=game)
            if table := theirs.first():
                return table
            tables = offers.tables_for(player, game, tried)
            if not tables or refusals == MOST_REFUSALS:
                return otherwise()
        try:
            door.send_sync(tables[0].pk, Sit(Person.of(player)))
        except Refused:
            tried.add(tables[0].pk)
            refusals += 1
        else:
            return tables[0]
