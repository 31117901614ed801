"""The inbox, a player's choices, stopping mail, and the organisers' page."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import current_player
from accounts.links import shareable
from accounts.repeats import may_recur
from games.freshness.stamps import Stamp, unchanged
from games.words import current_language
from leagues.access import Role, visit_league
from leagues.carriers.connecting import chat_services
from leagues.notices import choices, inbox, mailing, report
from leagues.notices.forms import ChatChoicesForm, ChoicesForm, FailuresForm, ShownForm
from leagues.notices.wording import Worded

NOTICES_A_PAGE = 20

page_and_form = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def show_inbox(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(reverse("inbox"))
    stamp = Stamp(inbox.inbox.version(player.pk))
    if same := unchanged(request, stamp):
        return same
    items = inbox.items_of(player)
    page = Paginator(items, NOTICES_A_PAGE).get_page(request.GET.get("page"))
    shown = list(page)
    context = {
        "stamp": stamp,
        "page": page,
        "rows": [(item, Worded(item.notice)) for item in shown],
        "oldest": shown and shown[-1].notice_id,
        "newest": shown and shown[0].notice_id,
        "shows_unread": not all(item.is_read for item in shown),
        "older_unread": page.has_next()
        and items.unread().filter(notice__lt=shown[-1].notice_id).exists(),
        "gets_push": player.push_subscriptions.exists(),
    }
    return render(request, "leagues/notices/inbox.html", context)


@require_POST
@may_recur
def mark_read(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(reverse("inbox"))
    if (form := ShownForm(request.POST)).is_valid():
        inbox.mark_read(player, **form.cleaned_data)
    if "HX-Request" in request.headers:
        return render(request, "leagues/notices/bell.html")
    return redirect("inbox")


@page_and_form
@never_cache
@may_recur
def choose(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(reverse("notice_choices"))
    if "resume_mail" in request.POST:
        choices.set_mail_stopped(player, False)
        messages.success(request, _("Mail is on again."))
        return redirect("notice_choices")
    form = ChoicesForm(request.POST or None, player)
    if form.is_valid():
        for channel in form.channels:
            choices.choose(player, channel, form.wanted(channel))
        messages.success(request, _("Your choices are saved."))
        return redirect("notice_choices")
    context = {"form": form, "mail_stopped": choices.choices_of(player).mail_stopped}
    return render(request, "leagues/notices/choices.html", context)


@page_and_form
@may_recur
@never_cache
@csrf_exempt
def stop_mail(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no cookie, and must not be redirected (RFC 8058).

    A GET changes nothing, since scanners open every link in a mail.
    """
    if (player := mailing.player_of(token)) is None:
        return render(request, "leagues/notices/stop_mail.html", status=404)
    stopped = choices.choices_of(player).mail_stopped
    if request.method == "POST":
        stopped = "resume" not in request.POST
        choices.set_mail_stopped(player, stopped)
    context = {"address": player.email, "stopped": stopped, "resumed": "resume" in request.POST}
    # A mail is often opened in a browser that its reader never plays in. The picker still works.
    reader = current_player(request)
    has_picked = reader.language if reader else settings.LANGUAGE_COOKIE_NAME in request.COOKIES
    is_known = player.language or player.browser_language
    language = player.reads if is_known and not has_picked else current_language()
    with translation.override(language):
        page = render(request, "leagues/notices/stop_mail.html", context)
    page["Content-Language"] = language
    return page


@page_and_form
@may_recur
def league_notices(request: HttpRequest, slug: str) -> HttpResponse:
    # An archived league's chats can still be disconnected.
    visit = visit_league(request, slug, Role.ORGANISER, archived_too=request.method != "POST")
    league = visit.league
    form = ChatChoicesForm(request.POST or None, league)
    if form.is_valid():
        choices.choose_for_chat(league, form.cleaned_data)
        messages.success(request, _("What goes to the group chat is saved."))
        return redirect("league_notices", slug)
    stamp = Stamp(report.deliveries.version(league.pk))
    if same := unchanged(request, stamp):
        return same
    troubles = report.troubles_in(league)
    failed = [each.keys for each in troubles if each.has_failed]
    return visit.render(
        "notices/league",
        stamp=stamp,
        form=form,
        services=chat_services(league),
        has_chat=league.group_chats.exists(),
        troubles=troubles,
        failed_keys=" ".join(failed) if len(failed) > 1 else "",
        choices_link=shareable(reverse("notice_choices"), request),
        latest=report.latest_in(league),
        unreached=report.reached_by_inbox_alone(league),
    )


@require_POST
def try_again(request: HttpRequest, slug: str) -> HttpResponse:
    league = visit_league(request, slug, Role.ORGANISER).league
    if report.try_again(league, FailuresForm(request.POST).chosen()):
        messages.success(request, _("It will be tried again in a moment."))
    else:
        messages.info(
            request, _("Nothing was tried: it is already on its way, or no longer needed.")
        )
    return redirect("league_notices", slug)


@require_POST
def dismiss(request: HttpRequest, slug: str) -> HttpResponse:
    league = visit_league(request, slug, Role.ORGANISER, archived_too=True).league
    report.dismiss(league, FailuresForm(request.POST).chosen())
    return redirect("league_notices", slug)
