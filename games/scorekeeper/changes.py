"""The one way in which a score sheet changes."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.access.sheets import Discarded
from games.models import GameSession, ScoreSheet
from games.scorekeeper.paper import load_sheet, paper_for
from games.sheets import Sheet
from games.signals import session_ended, sheet_result_changing

Status = GameSession.Status


def lock(session: GameSession) -> None:
    """Writing first makes a second phone wait its turn, on any database."""
    if not ScoreSheet.objects.filter(session=session).update(version=F("version") + 1):
        raise Discarded(session.club_id)
    session.refresh_from_db()


@contextmanager
def changing(session: GameSession) -> Iterator[Sheet]:
    """Yields the sheet as it stands. Afterwards, the session ends or goes on as its rounds say.

    A refusal undoes everything, so a change that was not needed leaves an approval standing.
    """
    with transaction.atomic():
        lock(session)
        had_ended = session.ended_at is not None
        yield load_sheet(session)
        _settle(session)
        if had_ended or session.ended_at:
            sheet_result_changing.send(GameSession, session=session)
        if session.ended_at:
            transaction.on_commit(partial(session_ended.send, GameSession, session_id=session.pk))


def _settle(session: GameSession) -> None:
    if paper_for(session.game).is_over(load_sheet(session)):
        session.status = Status.FINISHED
    elif session.status == Status.FINISHED:
        session.status = Status.PLAYING
    session.attended_at = timezone.now()
    playing = session.status == Status.PLAYING
    session.ended_at = None if playing else session.ended_at or session.attended_at
    session.save(update_fields=["status", "attended_at", "ended_at"])
