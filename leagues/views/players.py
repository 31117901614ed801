"""A player's pages, made of the leagues that their reader may see."""

from dataclasses import dataclass

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from accounts.models import Player
from games.freshness import stamp_of, unchanged
from games.models import GameSession
from leagues.dashboards.filters import PlayerFilterForm
from leagues.dashboards.player import player_page
from leagues.dashboards.sessions import sessions_page
from leagues.models import League, Ledger


@dataclass(frozen=True)
class PlayerVisit:
    player: Player
    reader: Player | None
    ledgers: list[Ledger]

    def former_ledgers(self) -> list[Ledger]:
        """Of the private leagues that they have left, if the player is the one reading."""
        if self.player != self.reader:
            return []
        played = Ledger.objects.filter(pk__in=self.player.tallies.filter(number=1).values("ledger"))
        closed = played.exclude(pk__in=[ledger.pk for ledger in self.ledgers])
        return list(closed.select_related("league__club"))


@require_safe
def dashboard(request: HttpRequest, pk: int) -> HttpResponse:
    visit = _visit_to(request, pk)
    stamp = stamp_of([(ledger.pk, ledger.version) for ledger in visit.ledgers])
    if same := unchanged(request, stamp):
        return same
    former = visit.former_ledgers()
    form = PlayerFilterForm(request.GET, visit.ledgers, former)
    filters = form.filters()
    context = player_page(visit.player, visit.reader, form.chosen, filters, former)
    context |= {"player": visit.player, "stamp": stamp, "form": form, "filters": filters}
    return render(request, "leagues/player.html", context)


@require_safe
def sessions(request: HttpRequest, pk: int) -> HttpResponse:
    visit = _visit_to(request, pk)
    form = PlayerFilterForm(request.GET, visit.ledgers, visit.former_ledgers())
    filters = form.filters()
    everything = visit.player == visit.reader and not form.picked
    context = sessions_page(
        visit.player, visit.reader, None if everything else form.chosen, filters
    )
    context |= {"player": visit.player, "form": form, "filters": filters}
    return render(request, "leagues/player/sessions.html", context)


def _visit_to(request: HttpRequest, pk: int) -> PlayerVisit:
    reader, player = current_player(request), get_object_or_404(Player, pk=pk)
    ledgers = _ledgers(player, reader)
    if not (ledgers or player == reader or _have_met(player, reader)):
        raise Http404
    return PlayerVisit(player, reader, ledgers)


def _ledgers(player: Player, reader: Player | None) -> list[Ledger]:
    """Sessions outside any league are private, so only the player sees those added up."""
    theirs = Q(club__in=player.memberships.values("club"))
    theirs |= Q(ledger__in=player.tallies.filter(number=1).values("ledger"))
    allowed = Q(league__in=League.objects.visible_to(reader).filter(theirs))
    if player == reader:
        allowed |= Q(player=player)
    return list(Ledger.objects.filter(allowed).select_related("league__club").order_by("pk"))


def _have_met(player: Player, reader: Player | None) -> bool:
    return player.seats.filter(session__in=GameSession.objects.visible_to(reader)).exists()
