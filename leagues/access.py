"""Who is asking, and whether they may. Every league view opens with ``visit_league``."""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.guests import current_player
from games.access.members import has_role, membership_in
from games.models import Membership
from games.refusals import Forbidden
from leagues.models import Claim, Invitation, League, Season

Role = Membership.Role
InLeague = TypeVar("InLeague", Claim, Invitation, Season)


@dataclass(frozen=True)
class LeagueVisit:
    request: HttpRequest
    league: League
    membership: Membership | None

    @property
    def member(self) -> Membership:
        if self.membership is None:
            raise Forbidden
        return self.membership

    def find(self, rows: QuerySet[InLeague], pk: int) -> InLeague | None:
        """``None`` if it has gone since the page was drawn. Another league's is 404."""
        row = rows.filter(pk=pk).first()
        if row is not None and row.league_id != self.league.pk:
            raise Http404
        return row

    def render(self, page: str, **context: Any) -> HttpResponse:
        shared: dict[str, Any] = {"league": self.league, "membership": self.membership}
        shared["family_friendly"] = self.league.club.family_friendly
        return render(self.request, f"leagues/{page}.html", shared | context)


def visit_league(request: HttpRequest, slug: str, least: Role | None = None) -> LeagueVisit:
    """A private league is 404 to outsiders. Anyone else below the ``least`` role gets 403."""
    player = current_player(request)
    league = get_object_or_404(
        League.objects.visible_to(player).select_related("ledger"), slug=slug
    )
    membership = membership_in(league.club_id, player)
    if least and not has_role(membership, least):
        raise Forbidden
    return LeagueVisit(request, league, membership)
