"""Making a game night's tables."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import DealSet, GameSession, Seat
from games.registry import SPECS
from games.rules.messages import Message
from games.tables import open_table
from leagues import finals
from leagues.actions.draws import draw, seat_range
from leagues.actions.errors import NotAllowed
from leagues.actions.line_ups import final_to_seat, line_up_for
from leagues.actions.same_deals import deals_for
from leagues.actions.sittings import Sitting
from leagues.actions.unseating import leave_waiting_rooms
from leagues.actions.whereabouts import waiting_at
from leagues.attribution import sittings_of
from leagues.models import GameNight
from leagues.models.notices import Notice
from leagues.models.sittings import NightTable
from leagues.notices.posting import post

NOTICE_LASTS = timedelta(minutes=10)


def seat_night(
    night: GameNight, *, by_rating: bool = False, way: str = GameNight.Seating.CHANCE
) -> list[GameSession]:
    """Seats whoever is checked in and at no table, so it serves each sitting.

    While the night's final has no table, that is the only one made.
    """
    way = GameNight.Seating.RATING if by_rating else way
    # Drawing a hundred players takes a moment, for which live tables should not wait on the lock.
    expected = waiting_players(night)
    tables = draw(night, expected, way)
    with transaction.atomic():
        night = _lock_for_seating(night)
        if final := final_to_seat(night):
            return _open_for_organiser(night, [line_up_for(final)])
        if not (waiting := waiting_players(night)):
            raise NotAllowed("Nobody who has checked in is waiting for a table.")
        if waiting != expected:
            tables = draw(night, waiting, way)
        if not tables:
            raise NotAllowed(_why_no_tables(night, len(waiting)))
        return _open_for_organiser(night, tables)


@transaction.atomic
def seat_by_hand(night: GameNight, tables: Sequence[Sequence[Player]]) -> list[GameSession]:
    """All of these tables, or none. An empty one only keeps the others' numbers as they were."""
    night = _lock_for_seating(night)
    if final_to_seat(night):
        raise NotAllowed("The standings decide who plays the final. Seat it first.")
    if not any(tables):
        raise NotAllowed("Give someone a table first.")
    waiting = set(waiting_players(night))
    for player in (player for table in tables for player in table):
        if player not in waiting:
            raise NotAllowed(
                "{name} is no longer waiting for a table, so nobody was seated. "
                "Look the tables over, and try again.",
                name=player.name,
            )
        waiting.remove(player)
    fewest, most = seat_range(night)
    for number, table in enumerate(tables, 1):
        if table and not fewest <= len(table) <= most:
            raise NotAllowed(
                Message.plural(
                    "Table {number} has {count} player, and {game} seats {fewest} to {most}.",
                    "Table {number} has {count} players, and {game} seats {fewest} to {most}.",
                    len(table),
                    number=number,
                    game=SPECS[night.game].rules.name,
                    fewest=fewest,
                    most=most,
                )
            )
    return _open_for_organiser(night, [table for table in tables if table])


def waiting_players(night: GameNight) -> list[Player]:
    return [reply.player for reply in waiting_at(night).select_related("player").order_by("pk")]


def _lock_for_seating(night: GameNight) -> GameNight:
    night = GameNight.objects.select_for_update().get(pk=night.pk)
    if night.is_over:
        raise NotAllowed("This game night is over, or was cancelled.")
    if not night.is_on:
        raise NotAllowed("Tables can be made from an hour before the night starts.")
    return night


def _why_no_tables(night: GameNight, waiting: int) -> Message:
    fewest, most = seat_range(night)
    return Message.plural(
        "{count} waiting cannot make tables of {game}, which seats {fewest} to {most}. "
        "Wait for more, or open a table and add bots.",
        "{count} waiting cannot make tables of {game}, which seats {fewest} to {most}. "
        "Wait for more, or open a table and add bots.",
        waiting,
        game=SPECS[night.game].rules.name,
        fewest=fewest,
        most=most,
    )


def _open_for_organiser(night: GameNight, tables: Sequence[Sequence[Player]]) -> list[GameSession]:
    opened = open_sitting(night, tables)
    for table, players in zip(opened, tables, strict=True):
        for player in players:
            leave_waiting_rooms(night.league, player, but=table)
    return opened


@transaction.atomic
def open_sitting(
    night: GameNight, tables: Sequence[Sequence[Player]], *, held: bool = False
) -> list[GameSession]:
    """With the night locked. If its final has no table, the first of these is that."""
    final = final_to_seat(night)
    players = [player.pk for table in tables for player in table]
    number = Sitting.of(night).number_for(players)
    deals = deals_for(night, number, players) if night.same_deals and not final else None
    opened = [
        open_night_table(night, table, sitting=number, held=held, deals=deals) for table in tables
    ]
    if final:
        finals.seated(final, opened[0])
    return opened


@transaction.atomic
def open_night_table(
    night: GameNight,
    players: Sequence[Player],
    *,
    sitting: int | None = None,
    held: bool = False,
    deals: DealSet | None = None,
) -> GameSession:
    """Seats them, records the table and tells them.

    Seats that are only ``held`` are taken by coming to the table, and given up at the deal.
    """
    record_older_tables(night)
    sitting = sitting or Sitting.of(night).number_for([player.pk for player in players])
    host, *others = sorted(players, key=lambda player: player.is_guest)
    table = open_table(night.game, host, club=night.league.club, others=others, deals=deals)
    table.arranged = True
    table.save(update_fields=["arranged"])
    if held:
        table.seats.update(state=Seat.State.HELD)
    NightTable.objects.create(night=night, session=table, sitting=sitting)
    night.replies.filter(player__in=players).update(table=table)
    GameNight.objects.filter(pk=night.pk).update(seated=True)
    post(
        night.league,
        Notice.Kind.TABLE,
        f"table:{table.pk}",
        Message("Your table is ready"),
        path=table.get_absolute_url(),
        to=[player.pk for player in players],
        night=night,
        expires_at=timezone.now() + NOTICE_LASTS,
    )
    return table


def record_older_tables(night: GameNight) -> None:
    """A night that was seated before an upgrade would lose a table as its players move on."""
    if not night.tables.exists():
        rows = (NightTable(night=night, session_id=pk, sitting=1) for pk in sittings_of(night))
        NightTable.objects.bulk_create(rows, ignore_conflicts=True)
