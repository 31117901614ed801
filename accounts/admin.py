from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html

from accounts.confirming import ask_first, is_confirmed
from accounts.forms import NameField
from accounts.links import password_reset_link
from accounts.mail import set_email
from accounts.models import Player
from accounts.names import tidy
from accounts.suspension import CAN_VISIT, is_suspended, set_suspended


class RenamingForm(forms.Form):
    """A field for each player."""

    def __init__(self, data: Any, players: Iterable[Player]) -> None:
        super().__init__(data)
        self.players = {f"name_{player.pk}": player for player in players}
        for key, player in self.players.items():
            self.fields[key] = NameField(label=player.name, initial=player.name)


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = (
        "username",
        "display_name",
        "kind",
        "email",
        "suspended",
        "is_staff",
        "date_joined",
    )
    list_filter = ("kind", "is_staff", "is_active")
    search_fields = ("username", "display_name", "email")
    fieldsets = (
        (None, {"fields": ("username", "password", "display_name", "email", "kind")}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )
    readonly_fields = ("kind", "last_login", "date_joined")
    actions = ("rename", "issue_reset_link", "restore", "suspend")

    @admin.display(ordering="is_active")
    def suspended(self, player: Player) -> str:
        return "Suspended" if is_suspended(player) else ""

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> Any:
        """Someone without an account has a username that no form would accept."""
        fixed = ("username",) if obj and obj.kind != Player.Kind.ACCOUNT else ()
        return (*super().get_readonly_fields(request, obj), *fixed)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.display_name = tidy(obj.display_name)
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            set_email(obj, obj.email)

    @admin.action(description="Issue a password reset link", permissions=["change"])
    def issue_reset_link(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if player.kind == Player.Kind.ACCOUNT:
                context = {"link": password_reset_link(player, request), "private": True}
                link = render_to_string("site/share.html", context)
                advice = format_html("Give {} this link. It works once: {}", player.name, link)
                self.message_user(request, advice)
            else:
                self.message_user(request, f"{player.name} has no account.", messages.WARNING)

    @admin.action(description="Rename the selected players", permissions=["change"])
    def rename(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        form = RenamingForm(request.POST if is_confirmed(request) else None, players)
        if not form.is_valid():
            return ask_first(
                self,
                request,
                players,
                action="rename",
                question="Rename players",
                consequences="A new name shows at once, at open tables and in all their history.",
                answer="Rename",
                form=form,
            )
        for key, player in form.players.items():
            old, new = str(player.name), form.cleaned_data[key]
            if new == old:
                self.message_user(request, f"{old} has that name already.", messages.INFO)
                continue
            player.display_name = new
            player.save(update_fields=["display_name"])
            self.log_change(request, player, f"Renamed from {old}.")
            self.message_user(request, f"{old} is now called {new}.", messages.SUCCESS)
        return None

    @admin.action(description="Suspend the selected players", permissions=["change"])
    def suspend(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        if not is_confirmed(request):
            return ask_first(
                self,
                request,
                players,
                action="suspend",
                question="Suspend these players?",
                consequences="They lose their seats at once, and every page tells them that they "
                "are suspended. Their results are kept, and you can restore them.",
                answer="Suspend",
            )
        for player in players:
            if player == request.user:
                self.message_user(request, "You cannot suspend yourself.", messages.WARNING)
            elif player.kind not in CAN_VISIT:
                self.message_user(request, f"{player.name} cannot log in.", messages.WARNING)
            elif is_suspended(player):
                self.message_user(request, f"{player.name} is suspended already.", messages.INFO)
            else:
                set_suspended(player, True)
                self.log_change(request, player, "Suspended.")
                self.message_user(request, f"{player.name} is suspended.", messages.SUCCESS)
        return None

    @admin.action(description="Restore the selected suspended players", permissions=["change"])
    def restore(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if is_suspended(player):
                set_suspended(player, False)
                self.log_change(request, player, "Restored.")
                self.message_user(request, f"{player.name} is restored.", messages.SUCCESS)
            else:
                self.message_user(request, f"{player.name} is not suspended.", messages.INFO)
