"""Choosing a league's crest."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.editing import EditForm
from accounts.pickers import COLOUR_NAMES, PictureField
from accounts.repeats import may_recur
from leagues.access import Role, visit_league
from leagues.actions.crests import change_crest
from leagues.crests import Crest

EMBLEM_NAMES = {
    "spade": pgettext_lazy("an emblem", "Spade"),
    "heart": pgettext_lazy("an emblem", "Heart"),
    "club": pgettext_lazy("an emblem", "Club"),
    "diamond": pgettext_lazy("an emblem", "Diamond"),
    "crown": pgettext_lazy("an emblem", "Crown"),
    "cup": pgettext_lazy("an emblem", "Cup"),
    "star": pgettext_lazy("an emblem", "Star"),
    "moon": pgettext_lazy("an emblem", "Moon"),
    "bolt": pgettext_lazy("an emblem", "Lightning"),
    "flame": pgettext_lazy("an emblem", "Flame"),
    "tower": pgettext_lazy("an emblem", "Tower"),
    "anchor": pgettext_lazy("an emblem", "Anchor"),
    "die": pgettext_lazy("an emblem", "Dice"),
}


class CrestForm(EditForm):
    template_name = "leagues/crest.html#form"

    colour = PictureField(COLOUR_NAMES, "leagues/crest.html#colour", label=_("First colour"))
    trim = PictureField(COLOUR_NAMES, "leagues/crest.html#trim", label=_("Second colour"))
    emblem = PictureField(EMBLEM_NAMES, "leagues/crest.html#emblem", label=_("Emblem"))


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER)
    form = CrestForm(request.POST or None, initial=visit.league.crest._asdict())
    if form.is_valid():
        change_crest(visit.league, Crest(**form.cleaned_data))
        messages.success(request, gettext("The crest is saved."))
        return redirect("league_crest", slug)
    return visit.render("crest", form=form)
