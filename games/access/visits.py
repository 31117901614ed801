"""A view opens with one of these: it fetches a session for whoever asks, or answers 404."""

from typing import NamedTuple

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.guests import current_player
from accounts.models import Player
from games.access.daily import daily_deals_shown_to
from games.access.seals import why_history_is_sealed, why_table_is_sealed
from games.access.tables import barred_from, find_table, may_watch
from games.access.televisions import pairing_of, table_shown_by
from games.models import GameSession
from games.models.sessions import LESSONS
from games.refusals import Sealed


class Visit(NamedTuple):
    session: GameSession
    player: Player | None

    @property
    def may_watch(self) -> bool:
        return may_watch(self.player, barred_from(self.session))


def visit_table(request: HttpRequest, code: str) -> Visit:
    player = current_player(request)
    if (session := find_table(player, code.upper())) is None:
        raise Http404
    if reason := why_table_is_sealed(session, player):
        raise Sealed(reason)
    return Visit(session, player)


def visit_as_screen(request: HttpRequest, code: str) -> Visit:
    """``visit_table``, for what a big screen fetches. A television that is paired with it may."""
    if session := table_shown_by(pairing_of(request.session), code.upper()):
        return Visit(session, None)
    return visit_table(request, code)


def visit_history(request: HttpRequest, pk: int) -> Visit:
    player = current_player(request)
    visible = GameSession.objects.visible_to(player) | daily_deals_shown_to(player)
    session = get_object_or_404(visible.select_related("club", "deals"), pk=pk)
    if session.purpose in LESSONS:
        raise Http404
    if reason := why_history_is_sealed(session, player):
        raise Sealed(reason)
    return Visit(session, player)
