"""A player's dashboard, made of the leagues that its reader may see."""

from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.guests import current_player
from accounts.models import Player
from games.history.freshness import stamp_of, unchanged
from games.models import GameSession
from leagues.dashboards.lens import PlayerLensForm
from leagues.dashboards.player import player_page
from leagues.models import League, Ledger


@require_safe
def dashboard(request: HttpRequest, pk: int) -> HttpResponse:
    reader, player = current_player(request), get_object_or_404(Player, pk=pk)
    ledgers = _ledgers(player, reader)
    if not (ledgers or player == reader or _have_met(player, reader)):
        raise Http404
    stamp = stamp_of([(ledger.pk, ledger.version) for ledger in ledgers])
    if same := unchanged(request, stamp):
        return same
    form = PlayerLensForm(request.GET, ledgers)
    lens, chosen = form.lens(), form.chosen
    context = {"player": player, "stamp": stamp, "form": form, "lens": lens}
    return render(
        request, "leagues/player.html", context | player_page(player, reader, chosen, lens)
    )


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
