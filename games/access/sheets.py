"""Who may follow a score sheet, and who may write on it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils import timezone

from accounts.guests import current_player
from accounts.models import Player
from games.models import DiscardedSheet, GameSession, Membership
from games.refusals import Discarded

KEEPER_CORRECTS_FOR = timedelta(hours=24)


@dataclass(frozen=True)
class Visit:
    session: GameSession
    membership: Membership | None

    @property
    def sees_the_club(self) -> bool:
        """Someone who has left a private club keeps the sheets that they played on, and no more."""
        club = self.session.club
        return self.membership is not None or (club is not None and club.is_public)

    @cached_property
    def keeper(self) -> Player | None:
        """Whoever leaves the club stops keeping its score."""
        host, members = self.session.host, Membership.objects.filter(club=self.session.club_id)
        return host if host and members.filter(player=host).exists() else None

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
    def why_not_write(self) -> str:
        if self.membership is None:
            return "Only the league’s members can write on this sheet."
        if self.holds_the_pen:
            return "The session ended over a day ago, so only an organiser can change it now."
        if self.keeper:
            return f"{self.keeper.name} keeps the score."
        return "You are not keeping the score."

    @property
    def may_take_over(self) -> bool:
        """A phone's battery can die, and a keeper can leave."""
        if self.membership is None:
            return False
        is_playing = self.session.seats.filter(player=self.membership.player_id).exists()
        return self.may_write or is_playing or self.keeper is None


def visit_sheet(request: HttpRequest, pk: int) -> Visit:
    player = current_player(request)
    sessions = GameSession.objects.visible_to(player).filter(source=GameSession.Source.SCORED)
    if session := sessions.select_related("club", "host", "score_sheet").filter(pk=pk).first():
        return Visit(session, _membership(session.club_id, player))
    discarded = DiscardedSheet.objects.filter(pk=pk).first()
    if discarded and _membership(discarded.club_id, player):
        raise Discarded(discarded.club_id)
    raise Http404


def visit_to_write(request: HttpRequest, pk: int) -> Visit:
    if not (visit := visit_sheet(request, pk)).may_write:
        raise PermissionDenied(visit.why_not_write)
    return visit


def _membership(club_id: int | None, player: Player | None) -> Membership | None:
    return player.memberships.filter(club=club_id).first() if player else None
