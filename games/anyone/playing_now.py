"""Who is playing, for the front page: names at listed tables, and a bare count of everyone."""

from typing import NamedTuple

from accounts.models import Player
from games.anyone.offers import has_room, with_company
from games.models import GameSession, Seat

MOST_TABLES = 6
MOST_NAMES = 3


class Listing(NamedTuple):
    table: GameSession
    people: list[Player]
    has_room: bool

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.people[:MOST_NAMES]]


class PlayingNow(NamedTuple):
    people: int
    """At any table, and without the reader."""
    listings: list[Listing]


def playing_now(reader: Player | None) -> PlayingNow:
    """In three queries at most."""
    attended = GameSession.objects.open().attended_lately()
    seats = Seat.objects.filter(
        session__in=attended.filter(club__archived_at=None),
        state__in=(Seat.State.SEATED, Seat.State.JOINING),
        player__isnull=False,
    )
    listed = attended.on_show()
    if reader:
        seats = seats.exclude(player=reader)
        listed = listed.exclude(barred=reader).exclude(pk__in=attended.seating(reader))
    people = seats.order_by().values("player").distinct().count()
    tables = with_company(listed).order_by("-pk")[:MOST_TABLES] if people else ()
    return PlayingNow(people, [each for each in map(_listing, tables) if each.people])


def _listing(table: GameSession) -> Listing:
    seats = (seat for seat in table.seats.all() if seat.state != Seat.State.HELD)
    people = [seat.player for seat in seats if seat.player and seat.is_present]
    return Listing(table, people, has_room(table))
