"""Who may watch a table, sit at it, host it and call its rematch. Pages and sockets both ask here.

A running table cannot query, so what it asks is answered from a ``Person``: see ``games.people``.
"""

from collections.abc import Container

from accounts.models import Player
from games.access.people import Person, person_at
from games.models import GameSession


def find_table(player: Player | None, code: str) -> GameSession | None:
    """The table with this code, if they may know of it."""
    tables = GameSession.objects.visible_to(player, code=code)
    return tables.filter(source=GameSession.Source.LIVE).first()


def barred_from(session: GameSession) -> frozenset[int]:
    return frozenset(session.barred.values_list("pk", flat=True))


def may_watch(player: Player | Person | None, barred: Container[int]) -> bool:
    """Whoever can find a table may, unless they were removed from it."""
    return player is None or player.id not in barred


def why_not_sit(person: Person, barred: Container[int]) -> str:
    """Empty if they may, provided that there is room."""
    if not may_watch(person, barred):
        return "You were removed from this table."
    if person.outsider:
        return "This table is its league’s. Join the league to play, or just watch."
    return ""


def may_host(person: Person | None, host: int | None) -> bool:
    return person is not None and not person.outsider and (person.id == host or person.organises)


def why_not_call_rematch(session: GameSession, player: Player) -> str:
    """Empty if they may. Whoever calls a rematch sits at it and hosts it."""
    if session.ended_at is None:
        return "This session is not over yet."
    person = person_at(session, player)
    if person.outsider:
        return "Only the league’s members can call a rematch."
    if not session.seats.filter(player=player).exists():
        return "Only those who played can call a rematch."
    return why_not_sit(person, barred_from(session))
