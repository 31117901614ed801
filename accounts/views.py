from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django.views.i18n import set_language

from accounts import invitations
from accounts.deletion import delete_account
from accounts.download import data_of
from accounts.forms import DeletionForm, ProfileForm
from accounts.guests import current_player
from accounts.languages import offered
from accounts.limits import DOWNLOADS
from accounts.reading import forget_pick
from accounts.repeats import may_recur


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def profile(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    form = ProfileForm(request.POST or None, instance=player)
    if form.is_valid():
        form.save()
        messages.success(request, gettext("Saved."))
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


@may_recur
@require_http_methods(["GET", "HEAD", "POST"])
def language(request: HttpRequest) -> HttpResponse:
    """An empty choice goes back to the browser's language."""
    chosen = request.POST.get("language")
    if chosen is None or offered(chosen) != chosen:
        back_to = request.POST.get("next") or request.GET.get("next") or "/"
        context = {"back_to": back_to, "is_unknown": request.method == "POST"}
        return render(request, "accounts/language.html", context)
    if player := current_player(request):
        player.language = chosen
        player.save(update_fields=["language"])
    response = set_language(request)
    if player or not chosen:
        forget_pick(response)
    return response


@never_cache
@require_safe
def download_data(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    DOWNLOADS.spend(player.pk)
    headers = {"Content-Disposition": 'attachment; filename="card-night-data.json"'}
    readable = {"indent": 1, "ensure_ascii": False}
    return JsonResponse(data_of(player), headers=headers, json_dumps_params=readable)


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) is None:
        return redirect_to_login(request.path)
    form = DeletionForm(request.POST if request.method == "POST" else None, player=player)
    if form.is_valid():
        delete_account(player)
        auth.logout(request)
        messages.success(request, gettext("Your account is deleted. Thank you for playing."))
        return redirect("front")
    return render(request, "accounts/delete.html", {"form": form})


@require_safe
def invited(request: HttpRequest, token: str) -> HttpResponse:
    if not invitations.is_genuine(token):
        raise Http404
    invitations.note_invitation(request)
    return redirect("account_signup")
