"""A player's pages, made of the leagues that their reader may see."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.freshness.stamps import Stamp, unchanged
from leagues import subjects
from leagues.access import PlayerVisit, visit_player
from leagues.dashboards.drawings import drawn_once, for_anyone, for_reader
from leagues.dashboards.filters import PlayerFilterForm
from leagues.dashboards.player import Rival, met_elsewhere, player_page, reader_first
from leagues.dashboards.sessions import sessions_page
from leagues.models import Ledger
from leagues.scoring.totals import Rivalry

PAGE = "leagues/player/dashboard.html"


class SharedParts(NamedTuple):
    form: str
    figures: str
    rivals: list[Rival]


@require_safe
def dashboard(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_player(request, pk)
    player, reader = visit.player, visit.reader
    versions = subjects.figures.versions([ledger.pk for ledger in visit.ledgers])
    # Another reader must not learn when they join a private league.
    stamp = Stamp(*versions, *subjects.belonging.versions([pk] if reader == player else []))
    if same := unchanged(request, stamp):
        return same
    # Two readers share a drawing only if the same leagues are open to both.
    closed = subjects.figures.versions([ledger.pk for ledger in visit.former_ledgers])
    address = request.get_full_path()
    shared = drawn_once(partial(_draw, request, visit), stamp, closed, player.name, address)
    rivals = render_to_string(f"{PAGE}#rivals", {"rivals": reader_first(shared.rivals, reader)})
    context: dict[str, object] = {
        "player": player,
        "stamp": stamp,
        "drawn_form": shared.form,
        "figures": for_reader(shared.figures, reader, rivals),
    }
    own = Ledger.objects.filter(player=reader).values_list("version") if reader else None
    if reader and reader != player and own:
        met = partial(_met_elsewhere, request, visit, reader)
        context["elsewhere"] = drawn_once(met, stamp, reader.pk, own[0], address)
    return render(request, PAGE, context)


def _form(request: HttpRequest, visit: PlayerVisit) -> PlayerFilterForm:
    return PlayerFilterForm(request.GET, visit.ledgers, visit.former_ledgers)


def _draw(request: HttpRequest, visit: PlayerVisit) -> SharedParts:
    # The leagues that the visit read may be older than the stamp.
    rows = Ledger.objects.select_related("league__club").order_by("pk")
    visit = replace(visit, ledgers=list(rows.filter(pk__in=[each.pk for each in visit.ledgers])))
    form = _form(request, visit)
    filters = form.filters()
    page = player_page(visit.player, form.chosen, filters, visit.former_ledgers)
    page |= {"player": visit.player, "form": form, "filters": filters}
    return SharedParts(
        for_anyone("leagues/filters.html#form", page, request),
        for_anyone(f"{PAGE}#figures", page, request) if "places" in page else "",
        page.get("rivals", []),
    )


def _met_elsewhere(request: HttpRequest, visit: PlayerVisit, reader: Player) -> Rivalry:
    return met_elsewhere(reader, visit.player, _form(request, visit).filters())


@require_safe
def sessions(request: HttpRequest, pk: int) -> HttpResponse:
    visit = visit_player(request, pk)
    form = _form(request, visit)
    filters = form.filters()
    everything = visit.player == visit.reader and not form.picked
    context = sessions_page(
        visit.player, visit.reader, None if everything else form.chosen, filters
    )
    context |= {"player": visit.player, "form": form, "filters": filters}
    return render(request, "leagues/player/sessions.html", context)
