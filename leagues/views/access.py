"""Who is asking, and whether they may. Every league view opens with ``visit_to``."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.guests import current_player
from games.models import Membership
from leagues.actions.errors import NotAllowed
from leagues.models import Claim, Invitation, League, Season

Role = Membership.Role
Row = TypeVar("Row", Claim, Invitation, Season)


@dataclass(frozen=True)
class Visit:
    request: HttpRequest
    league: League
    membership: Membership | None

    @property
    def member(self) -> Membership:
        if self.membership is None:
            raise PermissionDenied
        return self.membership

    def find(self, rows: QuerySet[Row], pk: int) -> Row | None:
        """``None`` if it has gone since the page was drawn. Another league's is 404."""
        row = rows.filter(pk=pk).first()
        if row is not None and row.league_id != self.league.pk:
            raise Http404
        return row

    def render(self, page: str, **context: Any) -> HttpResponse:
        shared: dict[str, Any] = {"league": self.league, "membership": self.membership}
        shared["family_friendly"] = self.league.club.family_friendly
        return render(self.request, f"leagues/{page}.html", shared | context)


def visit_to(request: HttpRequest, slug: str, least: Role | None = None) -> Visit:
    """A private league is 404 to outsiders. Anyone else below the ``least`` role gets 403."""
    player = current_player(request)
    league = get_object_or_404(
        League.objects.visible_to(player).select_related("ledger"), slug=slug
    )
    membership = league.club.memberships.filter(player=player).first() if player else None
    visit = Visit(request, league, membership)
    if least and Role.values.index(visit.member.role) > Role.values.index(least):
        raise PermissionDenied
    return visit


@contextmanager
def explaining(request: HttpRequest) -> Iterator[None]:
    """Shows an action's refusal on the next page."""
    try:
        yield
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
