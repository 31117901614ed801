"""Whatever figures depend on is read-only here, since only the site's actions recompute them."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.confirming import ask_first, is_confirmed
from games.admin import ReadOnly
from leagues.actions.leagues import set_unlisted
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
    list_display = ("__str__", "slug", "seen_by", "time_zone", "created_at")
    list_filter = ("club__is_public", "club__unlisted")
    list_select_related = ("club",)
    search_fields = ("club__name", "slug")
    readonly_fields = ("club", "time_zone", "first_session", "is_demo", "demo_accounts")
    inlines = (InvitationInline, DepartureInline)
    actions = ("allow_listing", "unlist")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    @admin.display(description="Seen by")
    def seen_by(self, league: League) -> str:
        if league.club.unlisted:
            return "Members (unlisted)"
        return "Everyone" if league.club.is_public else "Members"

    @admin.action(description="Unlist the selected leagues", permissions=["change"])
    def unlist(self, request: HttpRequest, leagues: QuerySet[League]) -> HttpResponse | None:
        if not is_confirmed(request):
            return ask_first(
                self,
                request,
                leagues,
                action="unlist",
                question="Unlist these leagues?",
                consequences="Each becomes private at once, and onlookers lose sight of its "
                "tables. Members play on. Its owner cannot make it public until you allow it.",
                answer="Unlist",
            )
        for league in leagues:
            if league.club.unlisted:
                self.message_user(request, f"{league} is unlisted already.", messages.INFO)
            else:
                set_unlisted(league, True)
                self.log_change(request, league, "Unlisted.")
                self.message_user(request, f"{league} is unlisted.", messages.SUCCESS)
        return None

    @admin.action(description="Allow the selected leagues to be public", permissions=["change"])
    def allow_listing(self, request: HttpRequest, leagues: QuerySet[League]) -> None:
        for league in leagues:
            if league.club.unlisted:
                set_unlisted(league, False)
                self.log_change(request, league, "Allowed to be public.")
                news = f"The owner of {league} can make it public again."
                self.message_user(request, news, messages.SUCCESS)
            else:
                self.message_user(request, f"{league} is not unlisted.", messages.INFO)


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
