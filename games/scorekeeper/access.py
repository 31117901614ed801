"""Who may follow a score sheet, and who may write on it."""

from dataclasses import dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.guests import current_player
from accounts.models import Player
from games.models import GameSession, Membership

KEEPER_CORRECTS_FOR = timedelta(hours=24)


@dataclass(frozen=True)
class Visit:
    session: GameSession
    membership: Membership | None

    @property
    def holds_the_pen(self) -> bool:
        """Only one phone shows the entry form, so that two people do not both enter a round."""
        return self.membership is not None and self.membership.player_id == self.session.host_id

    @property
    def may_write(self) -> bool:
        """Old results are the organisers' to change."""
        ended_at = self.session.ended_at
        fresh = ended_at is None or timezone.now() < ended_at + KEEPER_CORRECTS_FOR
        organises = self.membership is not None and self.membership.organises
        return organises or (self.holds_the_pen and fresh)

    @property
    def may_take_over(self) -> bool:
        """A phone's battery can die. Once a session has ended, its players cannot rewrite it."""
        if self.membership is None or self.session.ended_at:
            return False
        return self.may_write or self.session.seats.filter(player=self.membership.player).exists()


def visit_sheet(request: HttpRequest, pk: int) -> Visit:
    player = current_player(request)
    sessions = GameSession.objects.visible_to(player).filter(source=GameSession.Source.SCORED)
    session = get_object_or_404(sessions.select_related("club", "host", "score_sheet"), pk=pk)
    return Visit(session, _membership(session, player))


def sheet_to_write_on(request: HttpRequest, pk: int) -> GameSession:
    if not (visit := visit_sheet(request, pk)).may_write:
        raise PermissionDenied
    return visit.session


def _membership(session: GameSession, player: Player | None) -> Membership | None:
    return player.memberships.filter(club=session.club).first() if player else None
