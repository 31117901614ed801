"""Sessions are shown read-only, because a table's runner is their only writer."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Club, Event, GameSession, Membership, Placing, Review, Round, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, GameSession]):
    model = Seat


class PlacingInline(ReadOnly, admin.TabularInline[Placing, Round]):
    model = Placing


class MembershipInline(admin.TabularInline[Membership, Club]):
    model = Membership
    raw_id_fields = ("player",)
    extra = 0


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    list_display = ("name", "is_public")
    search_fields = ("name",)
    inlines = (MembershipInline,)


@admin.register(GameSession)
class SessionAdmin(ReadOnly, admin.ModelAdmin[GameSession]):
    list_display = ("__str__", "source", "status", "club", "host", "created_at")
    list_filter = ("game", "source", "status")
    list_select_related = ("club", "host")
    search_fields = ("code",)
    inlines = (SeatInline,)


@admin.register(Round)
class RoundAdmin(ReadOnly, admin.ModelAdmin[Round]):
    list_display = ("__str__", "session", "finished_at")
    search_fields = ("session__code",)
    inlines = (PlacingInline,)


@admin.register(Review)
class ReviewAdmin(ReadOnly, admin.ModelAdmin[Review]):
    list_select_related = ("placing__seat__player",)


@admin.register(Event)
class EventAdmin(ReadOnly, admin.ModelAdmin[Event]):
    list_display = ("__str__", "session")
    search_fields = ("session__code",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        """An administrator may be playing, and a deal lists every hand."""
        return super().get_queryset(request).filter(session__ended_at__isnull=False)
