"""A session's score sheet: who sat, and how each round ended, whatever the session's source."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from zlib import crc32

from accounts.avatars import Avatar, bot_avatar, dealt_avatar
from games.models import GameSession, Placing, RoundStats, Seat
from games.rules.ranking import Rounds, Showing, places_by, session_places


@dataclass
class Sheet:
    session: GameSession
    seats: dict[int, Seat] = field(default_factory=dict)
    """By seat number."""
    placings: dict[int, dict[int, Placing]] = field(default_factory=dict)
    """By round number, then by seat number, the best first."""

    @property
    def rounds(self) -> Rounds:
        return [
            {seat: Showing(p.place, p.score, p.stood_in) for seat, p in played.items()}
            for played in self.placings.values()
        ]

    def places(self) -> dict[int, int]:
        """Every seat's place in the session, bots included."""
        if self.session.source != GameSession.Source.IMPORTED:
            return session_places(self.rounds)
        given = {n: s.score if s.place is None else s.place for n, s in self.seats.items()}
        return places_by({seat: figure for seat, figure in given.items() if figure is not None})

    def placings_of(self, seat: int) -> list[Placing]:
        return [played[seat] for played in self.placings.values() if seat in played]

    def placings_in(self, number: int) -> list[Placing]:
        """Those of one round, the best first."""
        return list(self.placings[number].values())

    @property
    def next_round(self) -> int:
        return len(self.placings) + 1

    @property
    def present(self) -> list[Seat]:
        """Who plays the next round, in the order in which they sat down."""
        return [seat for seat in self.seats.values() if seat.state == Seat.State.SEATED]

    def players_of(self, number: int) -> list[Seat]:
        return [self.seats[seat] for seat in sorted(self.placings[number])]

    @property
    def grid(self) -> list[tuple[Seat, list[Placing | None]]]:
        """A line for each seat, with its placing in each round."""
        rounds = self.placings.values()
        return [(seat, [played.get(n) for played in rounds]) for n, seat in self.seats.items()]


@dataclass(frozen=True)
class SheetPage:
    """A run of rounds from a sheet that may be too long to read whole."""

    session: GameSession
    seats: Mapping[int, Seat]
    """By seat number."""
    placings: Mapping[int, Mapping[int, Placing]]
    """By round number, then by seat number, the best first."""
    brought_forward: Mapping[int, int]
    """By seat number: the sum of its scores in earlier rounds."""


def avatar_of(seat: Seat) -> Avatar:
    """A visitor has no player, so their name decides, and they look the same each time."""
    if seat.player:
        return seat.player.avatar
    return bot_avatar(seat.name) if seat.bot else dealt_avatar(crc32(seat.name.encode()))


def stats_of(placing: Placing) -> RoundStats | None:
    """Only rounds at live tables have stats, and only once Celery has counted them."""
    return getattr(placing, "stats", None)


def load_sheets(
    sessions: Collection[GameSession], related: Sequence[str] = ("stats",)
) -> list[Sheet]:
    """In two queries, however many sessions there are. Each placing brings its ``related`` rows."""
    sheets = {session.pk: Sheet(session) for session in sessions}
    seats = Seat.objects.filter(session__in=sheets).select_related("player").in_bulk()
    for seat in seats.values():
        sheets[seat.session_id].seats[seat.number] = seat
    placings = Placing.objects.filter(round__session__in=sheets).select_related("round", *related)
    for placing in placings.order_by("round__number", "place", "seat_id"):
        # At a live table, someone may have sat down and finished a round between the queries.
        placing.seat = seats.get(placing.seat_id) or placing.seat
        sheet = sheets[placing.round.session_id]
        sheet.seats.setdefault(placing.seat.number, placing.seat)
        sheet.placings.setdefault(placing.round.number, {})[placing.seat.number] = placing
    return list(sheets.values())
