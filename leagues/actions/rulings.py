"""Decisions on whether a session counts."""

from django.db import transaction

from accounts.models import Player
from games.models import GameSession
from leagues.ledger.owed import refile
from leagues.models import Ruling


@transaction.atomic
def rule(session: GameSession, kind: str, by: Player | None, reason: str = "") -> None:
    Ruling.objects.create(session=session, kind=kind, by=by, reason=reason)
    refile(GameSession.objects.filter(pk=session.pk))
