"""A recap's page, text and picture, for those who may see its league or who hold a link."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple
from zlib import crc32

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.links import shareable
from games.freshness.stamps import Stamp, unchanged
from games.freshness.subjects import digest_of
from games.refusals import refusal_as_message
from games.templatetags.previews import previewed
from leagues import subjects
from leagues.access import Role, visit_league
from leagues.models import League
from leagues.models.recaps import ShareLink
from leagues.recaps import links
from leagues.recaps.access import Shown, visit_link, visit_occasion
from leagues.recaps.facts import Kind
from leagues.recaps.occasions import Occasion, occasion_of
from leagues.recaps.subjects import recaps, share_links

View = Callable[..., HttpResponse]


def unlisted(view: View) -> View:
    """No search engine may list it, and nothing may keep it, so that revoking takes it away."""

    @wraps(view)
    def marked(*args: Any, **kwargs: Any) -> HttpResponse:
        response = view(*args, **kwargs)
        response["X-Robots-Tag"] = "noindex"
        return response

    return never_cache(marked)


@require_safe
def recap(request: HttpRequest, slug: str, kind: str, pk: int) -> HttpResponse:
    visit, occasion = visit_occasion(request, slug, kind, pk)
    versions = [each.version(visit.league.pk) for each in (recaps, share_links)]
    versions += subjects.versions_of(visit.league)
    if occasion.kind == Kind.SESSION:
        versions.append(subjects.result.version(pk))
    stamp = Stamp(*versions)
    if same := unchanged(request, stamp):
        return same
    shown = Shown.of(occasion)
    if occasion.kind == Kind.NIGHT and not (visit.membership or shown.story or shown.recap):
        # Only members know of a night before it has a result.
        raise Http404
    link = _link_to(shown) if visit.membership else None
    address = _address_for_others(request, occasion, link)
    return visit.render(
        "recaps/recap",
        stamp=stamp,
        kind=kind,
        row=occasion.row,
        link=link,
        **_passing_on(shown, address, occasion.address("recap_picture")),
    )


@never_cache
@require_safe
def recap_text(request: HttpRequest, slug: str, kind: str, pk: int) -> HttpResponse:
    visit, occasion = visit_occasion(request, slug, kind, pk)
    shown = Shown.of(occasion)
    link = _link_to(shown) if visit.membership else None
    return _as_text(shown, _address_for_others(request, occasion, link))


@require_safe
def recap_picture(request: HttpRequest, slug: str, kind: str, pk: int) -> HttpResponse:
    return as_picture(request, Shown.of(visit_occasion(request, slug, kind, pk)[1]).picture())


@unlisted
@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    shown, picture = visit_link(token), reverse("shared_picture", args=[token])
    context = _passing_on(shown, shareable(request.path, request), picture)
    return render(request, "leagues/recaps/shared.html", context | {"league": shown.league})


@unlisted
@require_safe
def shared_text(request: HttpRequest, token: str) -> HttpResponse:
    return _as_text(visit_link(token), shareable(reverse("shared", args=[token]), request))


@unlisted
@require_safe
def shared_picture(request: HttpRequest, token: str) -> HttpResponse:
    return as_picture(request, visit_link(token).picture())


def _link_to(shown: Shown) -> ShareLink | None:
    return getattr(shown.recap, "link", None)


def _address_for_others(request: HttpRequest, occasion: Occasion, link: ShareLink | None) -> str:
    """Nothing, where all that an outsider would get is a 404."""
    if occasion.league.club.is_public:
        return shareable(occasion.address(), request)
    return shareable(link.get_absolute_url(), request) if link else ""


def _passing_on(shown: Shown, address: str, picture: str) -> dict[str, Any]:
    if shown.story is None:
        return {"lack": shown.lack}
    # Chat programs keep a picture by its address.
    picture = f"{picture}?v={digest_of(shown.story)}"
    text = shown.story.as_text(address and previewed(address))
    return {"story": shown.story, "text": text, "address": address, "picture": picture}


def _as_text(shown: Shown, address: str) -> HttpResponse:
    if shown.story is None:
        raise Http404
    text = shown.story.as_text(address and previewed(address))
    return HttpResponse(f"{text}\n", "text/plain; charset=utf-8")


def as_picture(request: HttpRequest, png: bytes | None) -> HttpResponse:
    """A browser may keep it, but must ask each time whether it may still be seen."""
    if png is None:
        raise Http404
    tag = f'"{crc32(png):08x}"'
    response = get_conditional_response(request, tag) or HttpResponse(png, "image/png")
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response


class Listed(NamedTuple):
    link: ShareLink
    address: str
    occasion: Occasion | None


@require_safe
def link_list(request: HttpRequest, slug: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER, archived_too=True)
    live = visit.league.share_links.select_related(
        "recap__session", "recap__night", "recap__season"
    )
    listed = [_listed(request, visit.league, link) for link in live.order_by("-created_at", "-pk")]
    has_standings = any(each.occasion is None for each in listed)
    return visit.render("recaps/links", listed=listed, has_standings=has_standings)


def _listed(request: HttpRequest, league: League, link: ShareLink) -> Listed:
    occasion = occasion_of(league, link.recap) if link.recap else None
    return Listed(link, shareable(link.get_absolute_url(), request), occasion)


@require_POST
def share_recap(request: HttpRequest, slug: str, kind: str, pk: int) -> HttpResponse:
    occasion = visit_occasion(request, slug, kind, pk, Role.ORGANISER)[1]
    with refusal_as_message(request):
        links.share_recap(occasion)
        return redirect(f"{occasion.address()}#read-only")
    return redirect(occasion.address())


@require_POST
def share_standings(request: HttpRequest, slug: str) -> HttpResponse:
    links.share_standings(visit_league(request, slug, Role.ORGANISER).league)
    return redirect("league_share_links", slug)


@require_POST
def revoke(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER, archived_too=True)
    link = ShareLink.objects.filter(pk=pk).first()
    if link and link.league_id != visit.league.pk:
        raise Http404
    if link:
        links.revoke(link)
    messages.success(request, _("That link no longer works."))
    if url_has_allowed_host_and_scheme(back := request.POST.get("back", ""), None):
        return HttpResponseRedirect(back)
    return redirect("league_share_links", slug)
