"""Decisions on whether a session counts."""

from django.db import transaction

from accounts.models import Player
from games.models import GameSession
from leagues.actions.errors import NotAllowed
from leagues.ledger.outdating import refile
from leagues.models import Ruling


@transaction.atomic
def rule(session: GameSession, kind: str, by: Player | None, reason: str = "") -> None:
    Ruling.objects.create(session=session, kind=kind, by=by, reason=reason)
    refile(GameSession.objects.filter(pk=session.pk))


def latest_ruling(session: GameSession) -> str | None:
    return session.rulings.values_list("kind", flat=True).last()


@transaction.atomic
def void_or_restore(session: GameSession, kind: str, by: Player, reason: str) -> None:
    """Refuses a ruling that would change nothing, such as the second of two organisers'."""
    GameSession.objects.select_for_update().get(pk=session.pk)
    is_void = latest_ruling(session) == Ruling.Kind.VOID
    if is_void and kind == Ruling.Kind.VOID:
        raise NotAllowed("This result was already void, so your reason was not recorded.")
    if not is_void and kind == Ruling.Kind.RESTORE:
        raise NotAllowed("This result is not void, so there was nothing to restore.")
    rule(session, kind, by, reason)
