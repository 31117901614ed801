"""The pictures of link previews. ``site/preview.html`` has their words."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from games.registry import SPECS
from games.rules.messages import Message
from leagues.access import visit_league
from leagues.models import Invitation
from leagues.recaps.pictures import store
from leagues.recaps.views import as_picture, unlisted


@require_safe
def site_picture(request: HttpRequest) -> HttpResponse:
    return as_picture(request, store.site_picture("Card Night", Message("Deal your friends in")))


@require_safe
def game_picture(request: HttpRequest, game: str) -> HttpResponse:
    """The same for every table, so that its address need not hold a table's code."""
    if game not in SPECS:
        raise Http404
    title = Message("Come and play {game}", game=SPECS[game].rules.name)
    return as_picture(request, store.site_picture(title, Message("No app, and no account needed")))


@require_safe
def league_picture(request: HttpRequest, slug: str) -> HttpResponse:
    league = visit_league(request, slug).league
    return as_picture(request, store.league_picture(league, Message("A league on Card Night")))


@unlisted
@require_safe
def invitation_picture(request: HttpRequest, token: str) -> HttpResponse:
    invitations = Invitation.objects.filter(league__club__deleted_at=None)
    league = get_object_or_404(invitations.select_related("league__club"), token=token).league
    return as_picture(request, store.league_picture(league, Message("You are invited to join")))
