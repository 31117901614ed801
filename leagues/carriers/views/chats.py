"""An organiser connects, tests, changes and removes a league's group chats."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters, sensitive_variables
from django.views.decorators.http import require_http_methods, require_POST

from accounts.limits import Limit
from accounts.links import shareable
from accounts.repeats import may_recur
from games.refusals import refusal_as_message
from games.templatetags.previews import previewed
from games.words import current_language, in_words
from leagues.access import Role, visit_league
from leagues.carriers import chat
from leagues.carriers.connecting import chat_services, connect_chat, remove_chat, set_chat_language
from leagues.carriers.failures import Failure
from leagues.carriers.forms import chat_form
from leagues.carriers.letters import Outgoing
from leagues.models.carriers import GroupChat

TESTS = Limit("chat-tests", 10, 10, _("You have sent several tests just now."))


def _name_of(service: str) -> str:
    if service not in GroupChat.Service.values:
        raise Http404
    return GroupChat.Service(service).label


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
@sensitive_post_parameters()
@sensitive_variables()
def connect(request: HttpRequest, slug: str, service: str) -> HttpResponse:
    # An archived league's chat is removed from this page too.
    visit = visit_league(request, slug, Role.ORGANISER, archived_too=request.method != "POST")
    name = _name_of(service)
    if "language" in request.POST:
        with refusal_as_message(request):
            set_chat_language(visit.league, service, request.POST["language"])
            messages.success(request, gettext("The group chat’s language is saved."))
        return redirect("league_notices", slug)
    form = chat_form(service, request.POST or None)
    if form.is_valid():
        connect_chat(visit.league, service, current_language(), **form.cleaned_data)
        news = gettext("%(service)s is saved. Send a test, to see that it works.")
        messages.success(request, news % {"service": name})
        return redirect("league_notices", slug)
    listed = next(each for each in chat_services(visit.league) if each["key"] == service)
    connected = listed if "connected_at" in listed else None
    if visit.league.archived_at and not connected:
        return redirect("league_notices", slug)
    return visit.render(
        "carriers/connect", form=form, service=service, name=name, connected=connected
    )


@may_recur
@require_POST
def send_test(request: HttpRequest, slug: str, service: str) -> HttpResponse:
    visit, name = visit_league(request, slug, Role.ORGANISER), _name_of(service)
    group_chat = visit.league.group_chats.filter(service=service).first()
    if group_chat is None:
        messages.error(request, gettext("That group chat has been removed, so no test was sent."))
        return redirect("league_notices", slug)
    TESTS.spend(visit.member.player_id)
    with translation.override(group_chat.reads):
        test = Outgoing(
            gettext("A test from Card Night"),
            gettext("Notices from %(league)s will come here.") % {"league": visit.league.name},
            previewed(shareable(visit.league.get_absolute_url(), request)),
        )
    try:
        chat.send(group_chat, test, even_if_revoked=True)
    except Failure as failure:
        news = gettext("The test failed. %(reason)s") % {"reason": in_words(failure.reason)}
        messages.error(request, news)
    else:
        messages.success(request, gettext("A test is posted on %(service)s.") % {"service": name})
    return redirect("league_notices", slug)


@require_POST
def remove(request: HttpRequest, slug: str, service: str) -> HttpResponse:
    visit = visit_league(request, slug, Role.ORGANISER, archived_too=True)
    name = _name_of(service)
    with refusal_as_message(request):
        remove_chat(visit.league, service, request.POST.get("connected_at", ""))
        messages.success(request, gettext("%(service)s is removed.") % {"service": name})
    return redirect("league_notices", slug)
