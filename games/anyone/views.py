from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.guests import player_among_strangers
from accounts.limits import TABLES
from accounts.repeats import done_while, is_double_tap
from games.anyone import matching
from games.registry import SPECS

_HOSTED = "hosted_tables"
_MOST_REMEMBERED = 5


@done_while(is_double_tap)
@require_POST
def play_with_anyone(request: HttpRequest, game: str) -> HttpResponse:
    """It finds the seat that they have already, so a later repeat does no harm."""
    if not settings.PUBLIC_PLAY or game not in SPECS:
        raise Http404
    player = player_among_strangers(request)
    TABLES.spend(player.pk)
    # A host may never start, or pause for good. Whoever gives up on one is not sent back.
    hosted = request.session.get(_HOSTED, [])
    table = matching.seat_anywhere(player, game, avoiding=hosted)
    if not table.is_drop_in and table.pk not in hosted:
        request.session[_HOSTED] = [*hosted, table.pk][-_MOST_REMEMBERED:]
    return redirect(table)
