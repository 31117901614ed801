"""Sessions are shown read-only, because a table's runner is their only writer."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.confirming import ask_first, is_confirmed
from accounts.guests import current_player
from games.access.seals import sealed_from
from games.live import door
from games.live.commands import Shut
from games.models import Club, Event, GameSession, Membership, Placing, Review, Round, Seat
from games.refusals import Stale
from games.rules.errors import Refused


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class Unsealed(admin.ModelAdmin[Any]):
    """An administrator may yet play the daily deal, or at a duplicate night."""

    session_path = "session"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        sealed = {f"{self.session_path}__deals__in": sealed_from(current_player(request))}
        return super().get_queryset(request).exclude(**sealed)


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

    def get_readonly_fields(self, request: HttpRequest, obj: Club | None = None) -> tuple[str, ...]:
        """The list of leagues has the actions that unlist one, and undo that."""
        return ("unlisted", "is_public") if obj and obj.unlisted else ("unlisted",)


@admin.register(GameSession)
class SessionAdmin(ReadOnly, admin.ModelAdmin[GameSession]):
    list_display = ("__str__", "source", "status", "club", "host", "created_at")
    list_filter = ("game", "source", "status")
    list_select_related = ("club", "host")
    search_fields = ("code",)
    inlines = (SeatInline,)
    actions = ("end",)

    def has_end_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_gamesession")

    @admin.action(description="End the selected tables", permissions=["end"])
    def end(self, request: HttpRequest, sessions: QuerySet[GameSession]) -> HttpResponse | None:
        if not is_confirmed(request):
            return ask_first(
                self,
                request,
                sessions,
                action="end",
                question="End these tables?",
                consequences="Play stops at once, and everyone there is told. Finished rounds are "
                "kept, and an unfinished one is not scored. This cannot be undone.",
                answer="End them",
            )
        for session in sessions:
            if session.source == GameSession.Source.LIVE:
                self._end(request, session)
            else:
                self.message_user(request, f"{session} is not a live table.", messages.WARNING)
        return None

    def _end(self, request: HttpRequest, session: GameSession) -> None:
        try:
            door.send_sync(session.pk, Shut())
        except Stale:
            self.message_user(request, f"{session} has ended already.", messages.INFO)
        except Refused as refusal:
            self.message_user(request, f"{session}: {refusal}", messages.ERROR)
        else:
            self.log_change(request, session, "Ended.")
            self.message_user(request, f"{session} is ended.", messages.SUCCESS)


@admin.register(Round)
class RoundAdmin(ReadOnly, Unsealed):
    list_display = ("__str__", "session", "finished_at")
    search_fields = ("session__code",)
    inlines = (PlacingInline,)


@admin.register(Review)
class ReviewAdmin(ReadOnly, Unsealed):
    session_path = "placing__round__session"
    list_select_related = ("placing__seat__player",)


@admin.register(Event)
class EventAdmin(ReadOnly, Unsealed):
    list_display = ("__str__", "session")
    search_fields = ("session__code",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Event]:
        """An administrator may be playing, and a deal lists every hand."""
        return super().get_queryset(request).filter(session__ended_at__isnull=False)
