"""A league's tables: opening one, seating a game night, and unseating whoever has gone."""

from contextlib import suppress
from functools import partial
from random import SystemRandom
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from accounts.models import Player
from games.access.people import person_at
from games.live.commands import Leave, Sit
from games.live.door import send_sync
from games.models import GameSession
from games.models.sessions import SessionQuerySet
from games.registry import SPECS
from games.rules.errors import Refused
from games.rules.messages import Message
from games.tables import Setup, open_table
from leagues.actions.errors import NotAllowed
from leagues.actions.nights import answer
from leagues.actions.whereabouts import seats_at, table_of, tables_of
from leagues.ledger.spans import Span, tallies_on
from leagues.models import GameNight, League, Reply
from leagues.scoring.ratings import Rating
from leagues.scoring.seating import split


def open_tables(league: League) -> QuerySet[Any]:
    """Each with its ``headcount``."""
    return league.club.sessions.open().with_headcount()


def table_for(league: League, game: str, host: Player) -> GameSession:
    """A second tap finds the waiting room that the first one opened."""
    mine = league.club.sessions.open().seating(host)
    waiting = mine.filter(game=game, host=host, status=GameSession.Status.WAITING).first()
    return waiting or open_table(game, host, club=league.club)


def unseat(league: League, player: Player) -> None:
    """For someone who is no longer a member. Call it outside any transaction."""
    _leave_all(league.club.sessions.open(), player)


def _leave_all(tables: SessionQuerySet, player: Player) -> None:
    for table in tables.seating(player):
        # The table may have ended meanwhile, and one that does not answer must not undo a ban.
        with suppress(Refused):
            send_sync(table.pk, Leave(person_at(table, player)))


def _leave_waiting_rooms(league: League, player: Player, but: GameSession) -> None:
    """Whoever is given a table on a night gives up any other that they were waiting at."""
    rooms = league.club.sessions.open().filter(status=GameSession.Status.WAITING)
    transaction.on_commit(partial(_leave_all, rooms.exclude(pk=but.pk), player))


def check_in(night: GameNight, player: Player) -> GameSession | None:
    """Returns the player's table, once the night has tables."""
    if not night.is_on:
        raise NotAllowed("Check-in opens an hour before the night starts, until it is over.")
    with transaction.atomic():
        night = GameNight.objects.select_for_update().get(pk=night.pk)
        here = {"coming": True, "checked_in": True}
        reply, _ = Reply.objects.update_or_create(night=night, player=player, defaults=here)
    table = table_of(night, player.pk)
    if night.seated and table is None:
        reply.table = table = _seat_latecomer(night, player)
        reply.save(update_fields=["table"])
        _leave_waiting_rooms(night.league, player, but=table)
    return table


def check_out(night: GameNight, player: Player) -> None:
    """Also gives up a seat that is waiting for them. A game in play is left at its own table."""
    answer(night, player, coming=False)
    _leave_all(tables_of(night).filter(status=GameSession.Status.WAITING), player)


def _seat_latecomer(night: GameNight, player: Player) -> GameSession:
    tonight = open_tables(night.league).filter(pk__in=tables_of(night))
    smallest_first: list[GameSession] = list(tonight.order_by("headcount", "pk"))
    for table in smallest_first:
        try:
            send_sync(table.pk, Sit(person_at(table, player)))
        except Refused:
            continue
        return table
    if any(table.locked for table in smallest_first):
        raise NotAllowed("You are checked in, but a table is locked. Ask its host to unlock it.")
    raise NotAllowed("You are checked in, but no table can take you until the next sitting.")


@transaction.atomic
def seat_night(night: GameNight, *, by_rating: bool) -> list[GameSession]:
    """Seats whoever is checked in and at no table, so it serves each sitting."""
    night = GameNight.objects.select_for_update().get(pk=night.pk)
    if not night.is_on:
        raise NotAllowed("Tables can be made from an hour before the night starts.")
    waiting = list(waiting_at(night).select_related("player"))
    if not waiting:
        raise NotAllowed("Nobody who has checked in is waiting for a table.")
    SystemRandom().shuffle(waiting)
    if by_rating:
        tallies = tallies_on(Span().last, ledger=night.league.ledger).only("player", "ratings")
        ratings = {tally.player_id: tally.rating(night.game) for tally in tallies}
        waiting.sort(key=lambda reply: -(ratings.get(reply.player_id) or Rating()).mu)
    game = SPECS[night.game].rules
    if not (groups := split(waiting, game.fewest, _most_seats(night))):
        raise NotAllowed(
            Message.plural(
                "{count} waiting cannot make tables of {game}, which seats {fewest} to {most}. "
                "Wait for more, or open a table and add bots.",
                "{count} waiting cannot make tables of {game}, which seats {fewest} to {most}. "
                "Wait for more, or open a table and add bots.",
                len(waiting),
                game=game.name,
                fewest=game.fewest,
                most=_most_seats(night),
            )
        )
    tables = []
    for group in groups:
        host, *others = sorted((reply.player for reply in group), key=lambda who: who.is_guest)
        tables.append(open_table(night.game, host, club=night.league.club, others=others))
        Reply.objects.filter(pk__in=[reply.pk for reply in group]).update(table=tables[-1])
        for player in (host, *others):
            _leave_waiting_rooms(night.league, player, but=tables[-1])
    GameNight.objects.filter(pk=night.pk).update(seated=True)
    return tables


def waiting_at(night: GameNight) -> QuerySet[Reply]:
    members = night.league.club.memberships.values("player")
    here = night.replies.filter(checked_in=True, player__in=members, player__is_active=True)
    return here.exclude(player__in=seats_at(night).values("player"))


def _most_seats(night: GameNight) -> int:
    """Large hands leave a deck enough for fewer players."""
    game, setup = SPECS[night.game].rules, Setup.of_club(night.league.club, night.game)
    for seats in range(game.most, game.fewest, -1):
        try:
            game.start(seats, setup.options)
        except Refused:
            continue
        return seats
    return game.fewest
