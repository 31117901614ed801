"""Whatever figures depend on is read-only here, since only the site's actions recompute them."""

from django.contrib import admin
from django.http import HttpRequest

from games.admin import ReadOnly
from leagues.models import (
    Departure,
    GameNight,
    Invitation,
    League,
    Line,
    Result,
    Ruling,
    Season,
    Standing,
)


class InvitationInline(admin.TabularInline[Invitation, League]):
    model = Invitation
    extra = 0


class DepartureInline(ReadOnly, admin.TabularInline[Departure, League]):
    model = Departure


class StandingInline(ReadOnly, admin.TabularInline[Standing, Season]):
    model = Standing


class LineInline(ReadOnly, admin.TabularInline[Line, Result]):
    model = Line
    fields = ("player", "place", "exact_points")


@admin.register(League)
class LeagueAdmin(admin.ModelAdmin[League]):
    list_display = ("__str__", "slug", "time_zone", "created_at")
    list_select_related = ("club",)
    search_fields = ("club__name", "slug")
    readonly_fields = ("club", "time_zone", "first_session", "is_demo", "demo_accounts")
    inlines = (InvitationInline, DepartureInline)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Season)
class SeasonAdmin(ReadOnly, admin.ModelAdmin[Season]):
    list_display = ("name", "league", "starts_on", "ends_on", "closed")
    inlines = (StandingInline,)


@admin.register(GameNight)
class GameNightAdmin(ReadOnly, admin.ModelAdmin[GameNight]):
    list_display = ("__str__", "league", "starts_at", "weekly", "cancelled")


@admin.register(Result)
class ResultAdmin(ReadOnly, admin.ModelAdmin[Result]):
    list_display = ("__str__", "league", "day", "state", "owed")
    list_filter = ("state", "owed")
    inlines = (LineInline,)


@admin.register(Ruling)
class RulingAdmin(ReadOnly, admin.ModelAdmin[Ruling]):
    list_display = ("__str__", "reason", "by", "at")
