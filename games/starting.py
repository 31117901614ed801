"""A table that opens with its bots seated and its cards dealt."""

from django.http import HttpRequest
from django.urls import resolve

from accounts.guests import become_guest, current_player
from accounts.limits import TABLES
from accounts.models import Player, Receipt
from games.access.people import Person
from games.bots import STAND_IN
from games.live import commands, door
from games.models import GameSession
from games.tables import Setup, open_table

PRACTICE_BOTS = 3


def leads_to_open_table(receipt: Receipt) -> bool:
    """Back and the same tap returns to the table while it is open, and then opens another."""
    code = resolve(receipt.location).kwargs.get("code", "")
    return GameSession.objects.open().filter(code=code).exists()


def opener(request: HttpRequest) -> Player:
    """Whoever asks for such a table, as a new guest if need be. It counts against their limit."""
    player = current_player(request) or become_guest(request, "")
    TABLES.spend(player.pk)
    return player


def practice_table(game: str, player: Player, setup: Setup | None = None) -> GameSession:
    session, host = open_table(game, player, setup), Person.of(player)
    for _ in range(PRACTICE_BOTS):
        door.send_sync(session.pk, commands.AddBot(host, STAND_IN))
    door.send_sync(session.pk, commands.Start(host))
    return session
