"""What a league does when a score sheet ends, or changes after it has."""

from typing import Any

from games.models import GameSession
from leagues.ledger.owed import forget
from leagues.models import League, Ruling


def review_score_sheet(session: GameSession, **kwargs: Any) -> None:
    """An approval covers the sheet as it was, so a correction asks for another."""
    wanted = League.objects.filter(club=session.club_id, approves_scores=True).exists()
    latest = session.rulings.values_list("kind", flat=True).last()
    if wanted and session.ended_at and latest not in (Ruling.Kind.HOLD, Ruling.Kind.VOID):
        Ruling.objects.create(session=session, kind=Ruling.Kind.HOLD)
    forget(GameSession.objects.filter(pk=session.pk))
