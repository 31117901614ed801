"""Who is at which table on a game night. The tables' own seats say so, as people come and go."""

from django.db.models import Q, QuerySet

from games.models import GameSession, Seat
from games.models.sessions import SessionQuerySet
from leagues.models import GameNight


def tables_of(night: GameNight) -> SessionQuerySet:
    """The open ones among the tables made for the night and their rematches."""
    found: set[int] = set()
    newest = set(night.replies.exclude(table=None).values_list("table", flat=True))
    while fresh := newest - found:
        found |= fresh
        followed = GameSession.objects.filter(pk__in=fresh).exclude(rematch=None)
        newest = set(followed.values_list("rematch", flat=True))
    return GameSession.objects.open().filter(pk__in=found)


def seats_at(night: GameNight) -> QuerySet[Seat]:
    """Members' seats at the night's tables, and at any other of the league's that is in play."""
    club = night.league.club
    in_play = Q(status=GameSession.Status.PLAYING) | Q(pk__in=tables_of(night))
    return Seat.objects.filter(
        session__in=club.sessions.open().filter(in_play),
        state__in=Seat.PRESENT,
        player__in=club.memberships.values("player"),
    )


def table_of(night: GameNight, player_id: int) -> GameSession | None:
    seat = seats_at(night).filter(player=player_id).select_related("session").last()
    return seat.session if seat else None
