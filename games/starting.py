"""Tables that open with their bots already seated."""

from collections.abc import Iterable

from accounts.models import Player
from games.bots import STAND_IN
from games.live import commands, door
from games.live.runner import Unavailable
from games.live.table import Person
from games.models import GameSession, Seat
from games.rules.errors import Refused
from games.tables import Setup, open_table

PRACTICE_BOTS = 3


def practice_table(game: str, player: Player) -> GameSession:
    session = open_table(game, player)
    _add_bots(session, player, [STAND_IN] * PRACTICE_BOTS)
    door.send_sync(session.pk, commands.Start(Person.of(player)))
    return session


def may_have_rematch(session: GameSession, player: Player) -> bool:
    """Anyone at the table may follow to a rematch, but only those who played may call one."""
    if session.ended_at is None or session.barred.contains(player):
        return False
    return session.rematch is not None or session.seats.filter(player=player).exists()


def open_rematch(session: GameSession, player: Player) -> GameSession:
    again = open_table(session.game, player, Setup.of_session(session), club=session.club)
    me = Person.of(player)
    try:
        door.send_sync(session.pk, commands.OfferRematch(me, again.pk))
    except Unavailable:
        raise
    except Refused:
        door.send_sync(again.pk, commands.Leave(me))
        session.refresh_from_db()
        if session.rematch is None:
            raise
        return session.rematch
    bots = session.seats.filter(player=None, state__in=Seat.PRESENT, fills_in=False)
    _add_bots(again, player, bots.values_list("bot", flat=True))
    return again


def _add_bots(session: GameSession, host: Player, levels: Iterable[str]) -> None:
    for level in levels:
        door.send_sync(session.pk, commands.AddBot(Person.of(host), level))
