from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.links import password_reset_link
from accounts.mail import set_email
from accounts.models import Player
from accounts.names import tidy


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    list_display = ("username", "display_name", "kind", "email", "is_staff", "date_joined")
    list_filter = ("kind", "is_staff", "is_active")
    search_fields = ("username", "display_name", "email")
    fieldsets = (
        (None, {"fields": ("username", "password", "display_name", "email", "kind")}),
        ("Permissions", {"fields": ("is_active", "is_staff", "is_superuser", "groups")}),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )
    readonly_fields = ("kind", "last_login", "date_joined")
    actions = ("issue_reset_link",)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.display_name = tidy(obj.display_name)
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            set_email(obj, obj.email)

    @admin.action(description="Issue a password reset link", permissions=["change"])
    def issue_reset_link(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        for player in players:
            if player.kind == Player.Kind.ACCOUNT:
                link = password_reset_link(player, request)
                self.message_user(request, f"Give {player.name} this link. It works once: {link}")
            else:
                self.message_user(request, f"{player.name} has no account.", messages.WARNING)
