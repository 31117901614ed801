"""What a paired television may show, who may pair one, and who may end that.

A television sees by the right of whoever confirmed its code, and only while they have it.
"""

from collections.abc import Iterator

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Q

from accounts.models import Player
from games.access.members import membership_in
from games.access.seals import why_table_is_sealed
from games.access.tables import barred_from, find_table, may_watch
from games.models import GameSession, Pairing

SESSION_KEY = "television"


def pairing_of(browser: SessionBase) -> Pairing | None:
    if (token := browser.get(SESSION_KEY)) is None:
        return None
    return Pairing.objects.select_related("player", "session").filter(token=token).first()


def with_rematches(session: GameSession | None) -> Iterator[GameSession]:
    while session:
        yield session
        session = session.rematch


def may_show(player: Player, session: GameSession) -> bool:
    """Someone who has left a private club still reads their old sheets, but passes none on."""
    if not (player.is_active and may_watch(player, barred_from(session))):
        return False
    if why_table_is_sealed(session, player):
        return False
    if session.club is None:
        return session.code is not None and find_table(player, session.code) is not None
    if session.club.deleted_at:
        return False
    return session.club.is_public or membership_in(session.club_id, player) is not None


def shown_by(pairing: Pairing | None) -> list[GameSession]:
    """Its sheet, or its table and each rematch, the latest last. None, if it has lapsed."""
    if pairing is None or pairing.player is None:
        return []
    sessions = list(with_rematches(pairing.session))
    # A table's code lapses soon after its end, which must not cut off the rematch.
    is_allowed = may_show(pairing.player, sessions[-1]) and all(
        may_watch(pairing.player, barred_from(each))
        and not why_table_is_sealed(each, pairing.player)
        for each in sessions[:-1]
    )
    return sessions if is_allowed else []


def table_shown_by(pairing: Pairing | None, code: str) -> GameSession | None:
    return next((each for each in shown_by(pairing) if each.code == code), None)


def endable_by(player: Player) -> Q:
    """Their own pairings, and any that shows a session of one of their clubs."""
    return Q(player=player) | Q(session__club__in=player.memberships.values("club"))
