"""The listed tables that a stranger could sit down at, as far as the database knows."""

from datetime import timedelta
from itertools import islice

from django.db.models import Count, F, Prefetch
from django.utils import timezone

from accounts.models import Player
from games.live.state.table import why_no_room
from games.models import GameSession, Seat
from games.models.sessions import SessionQuerySet

TIME_TO_CONNECT = timedelta(seconds=30)
MOST_CONSIDERED = 50


def tables_for(player: Player, game: str, without: set[int]) -> list[GameSession]:
    """The best first. The order is the same for everyone, so that two who ask at once meet."""
    tables = GameSession.objects.open().filter(game=game, paused=False)
    # With no clock, one player could keep the others waiting for ever.
    tables = tables.exclude(turn_seconds=None).exclude(barred=player).exclude(pk__in=without)
    lively = tables.on_show() | _about_to_be_attended(tables)
    oldest_first = with_company(lively).order_by("pk").iterator(MOST_CONSIDERED)
    found = islice(filter(has_room, oldest_first), MOST_CONSIDERED)
    return sorted(found, key=lambda table: not (table.started_at or table.is_drop_in))


def _about_to_be_attended(tables: SessionQuerySet) -> SessionQuerySet:
    """Those whose first player's page is still loading."""
    new = tables.filter(created_at__gt=timezone.now() - TIME_TO_CONNECT)
    return new.filter(listed=True, locked=False, club=None, attended_at=F("created_at"))


def with_company(tables: SessionQuerySet) -> SessionQuerySet:
    """Fetches what ``has_room`` reads. ``seats`` then leaves out those who have gone."""
    seats = Seat.objects.exclude(state=Seat.State.LEFT).select_related("player")
    return tables.annotate(played=Count("rounds")).prefetch_related(Prefetch("seats", seats))


def has_room(table: GameSession) -> bool:
    """It saves asking a table that would refuse. The table itself has the last word."""
    is_last_round = vars(table)["played"] + 1 == table.options.get("rounds")
    return not why_no_room(table, list(table.seats.all()), last_round=is_last_round)
