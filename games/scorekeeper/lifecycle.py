"""Opening a score sheet, passing it on, and ending it before its time."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import Player
from games.models import Club, GameSession, ScoreSheet, Seat
from games.rules.errors import IllegalMove
from games.scorekeeper.changes import Status, changing
from games.scorekeeper.roster import check_headcount
from games.signals import sheet_result_changing
from games.tables import Setup

FORGOTTEN_AFTER = timedelta(hours=12)


def open_sheets() -> QuerySet[GameSession]:
    return GameSession.objects.filter(source=GameSession.Source.SCORED, ended_at=None)


def open_sheet(
    club: Club, game: str, keeper: Player, players: Sequence[Player | str]
) -> GameSession:
    """``players`` go round the table. The first dealer is drawn here, and takes the last seat.

    A visitor is only a name. As with a bot, no history is kept for them and no points are won.
    """
    check_headcount(game, len(players))
    cut = secrets.randbelow(len(players))
    with transaction.atomic():
        session = GameSession.objects.create(
            game=game,
            source=GameSession.Source.SCORED,
            status=Status.PLAYING,
            club=club,
            host=keeper,
            options=Setup.of_club(club, game).options,
            family_friendly=club.family_friendly,
            founders=len(players),
            turn_seconds=None,
            started_at=timezone.now(),
        )
        ScoreSheet.objects.create(session=session)
        Seat.objects.bulk_create(
            Seat(session=session, number=number, bot_name=who)
            if isinstance(who, str)
            else Seat(session=session, number=number, player=who)
            for number, who in enumerate([*players[cut:], *players[:cut]])
        )
    return session


def take_over(session: GameSession, keeper: Player) -> None:
    with transaction.atomic():
        ScoreSheet.objects.filter(session=session).update(version=F("version") + 1)
        GameSession.objects.filter(pk=session.pk).update(host=keeper)


def end_early(session: GameSession, status: Status = Status.ENDED_EARLY) -> None:
    with changing(session):
        if session.status == Status.PLAYING:
            session.status = status


def carry_on(session: GameSession) -> None:
    with changing(session):
        if session.status == Status.FINISHED:
            raise IllegalMove("The session has been played to its end.")
        session.status = Status.PLAYING


@transaction.atomic
def discard(session: GameSession) -> None:
    sheet_result_changing.send(GameSession, session=session)
    if not GameSession.objects.filter(pk=session.pk, rounds=None).delete()[0]:
        raise IllegalMove("A sheet with rounds on it can be ended, but not thrown away.")


def close_forgotten_sheets() -> None:
    """Their rounds would otherwise never reach the standings."""
    for session in open_sheets().filter(attended_at__lt=timezone.now() - FORGOTTEN_AFTER):
        end_early(session, Status.ABANDONED)
