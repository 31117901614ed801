"""The two forms at a table, which htmx posts without leaving it."""

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from accounts.forms import ProfileForm
from accounts.models import Player
from games import recalling
from games.access.people import person_at
from games.access.visits import visit_table
from games.live import door
from games.live.commands import Configure, Refresh
from games.models import GameSession
from games.refusals import refusal_on
from games.registry import SPECS
from games.tables import Setup


def _table_and_player(request: HttpRequest, code: str) -> tuple[GameSession, Player]:
    session, player = visit_table(request, code)
    if player is None:
        raise Http404
    return session, player


@require_POST
def setup(request: HttpRequest, code: str) -> HttpResponse:
    session, player = _table_and_player(request, code)
    form_class, fingerprint = SPECS[session.game].setup_form, ""
    form = form_class(request.POST, initial_setup=Setup.of_session(session))
    offer = request.POST.get("offer")
    if offer or form.is_valid():
        with refusal_on(form):
            chosen = recalling.take(request.session, session, offer) if offer else form.setup()
            door.send_sync(session.pk, Configure(person_at(session, player), chosen))
            recalling.remember(player, session.game, chosen, typed=not offer)
            form, fingerprint = form_class(initial_setup=chosen), chosen.fingerprint
    return render(request, "games/table_forms.html#setup", {"form": form, "saved": fingerprint})


def preferences_form(
    session: GameSession, player: Player, data: QueryDict | None = None
) -> ProfileForm:
    """It leaves out what only other games heed."""
    of_any_game = {name for spec in SPECS.values() for name in spec.preferences}
    unheeded = of_any_game.difference(SPECS[session.game].preferences)
    return ProfileForm(data, instance=player, without=unheeded, is_folded=True)


@require_POST
def preferences(request: HttpRequest, code: str) -> HttpResponse:
    session, player = _table_and_player(request, code)
    form = preferences_form(session, player, request.POST)
    if saved := form.is_valid():
        player = form.save()
        door.send_sync(session.pk, Refresh(person_at(session, player)))
        # Drawn afresh, so that its next save starts from what is stored now.
        form = preferences_form(session, player)
    response = render(request, "games/table_forms.html#preferences", {"form": form, "saved": saved})
    chosen = {"fourColours": player.four_colours, "autoPass": player.auto_pass}
    return trigger_client_event(response, "preferences", chosen)
