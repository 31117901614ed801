"""Who is playing."""

from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Club, GameSession, Seat
from games.refusals import AlreadyDone, Outdated
from games.rules import GAMES
from games.rules.errors import Refused
from games.rules.messages import Message
from games.scorekeeper.changes import changing
from games.sheets import Sheet

# A game's rules may have no upper limit, but a page needs one.
MOST_PLAYERS = 100


class SeatAsSeen(NamedTuple):
    """A seat can be given to someone else while a page that names it is open."""

    id: int
    name: str | None


def members_of(club: Club | None) -> QuerySet[Player]:
    return Player.objects.filter(memberships__club=club)


def check_headcount(game: str, players: int) -> None:
    if players > MOST_PLAYERS:
        raise Refused(
            Message.plural(
                "A score sheet takes at most {count} player.",
                "A score sheet takes at most {count} players.",
                MOST_PLAYERS,
            )
        )
    GAMES[game].start(players, {})


def takes_changes(sheet: Sheet) -> bool:
    game = GAMES[sheet.session.game]
    return not sheet.session.ended_at and (game.takes_latecomers or not sheet.placings)


def seat_player(session: GameSession, player: Player) -> None:
    with changing(session) as sheet:
        if any(seat.player == player for seat in sheet.present):
            raise AlreadyDone("{name} is already on this sheet.", name=player.name)
        _check_is_new(sheet, player)
        _check_change(sheet, len(sheet.present) + 1)
        session.seats.create(player=player, number=max(sheet.seats) + 1)
        _count_founders(sheet)


def reseat(session: GameSession, seen: SeatAsSeen) -> None:
    with changing(session) as sheet:
        if (seat := _find(sheet, seen)) in sheet.present:
            raise AlreadyDone("{name} is already playing.", name=seat.name)
        if seat.player and not members_of(session.club).contains(seat.player):
            raise Refused("{name} is no longer a member of the league.", name=seat.name)
        _check_change(sheet, len(sheet.present) + 1)
        session.seats.filter(pk=seat.pk).update(state=Seat.State.SEATED)


def unseat(session: GameSession, seen: SeatAsSeen) -> None:
    with changing(session) as sheet:
        if (seat := _find(sheet, seen)) not in sheet.present:
            raise AlreadyDone("{name} has already left.", name=seat.name)
        _check_change(sheet, len(sheet.present) - 1)
        if sheet.placings_of(seat.number):
            session.seats.filter(pk=seat.pk).update(state=Seat.State.LEFT)
        else:
            seat.delete()
        _count_founders(sheet)


def correct_player(session: GameSession, seen: SeatAsSeen, player: Player) -> None:
    """The wrong person was picked: the seat and its rounds go to the right one."""
    with changing(session) as sheet:
        if any(seat.pk == seen.id and seat.player == player for seat in sheet.seats.values()):
            raise AlreadyDone("That seat is already {name}’s.", name=player.name)
        seat = _find(sheet, seen)
        _check_is_new(sheet, player)
        session.seats.filter(pk=seat.pk).update(player=player, bot_name="")


def _find(sheet: Sheet, seen: SeatAsSeen) -> Seat:
    seat = next((seat for seat in sheet.seats.values() if seat.pk == seen.id), None)
    if seat is None:
        raise Outdated("That player is no longer on this sheet.")
    if seen.name not in (None, seat.name):
        raise Outdated("That seat is now {name}’s, so nothing was changed.", name=seat.name)
    return seat


def _check_is_new(sheet: Sheet, player: Player) -> None:
    if any(seat.player == player for seat in sheet.seats.values()):
        raise Refused("{name} is already on this sheet.", name=player.name)


def _check_change(sheet: Sheet, players: int) -> None:
    if not takes_changes(sheet):
        raise Refused("Nobody can join or leave this session any more.")
    check_headcount(sheet.session.game, players)


def _count_founders(sheet: Sheet) -> None:
    if not sheet.placings:
        founders = sheet.session.seats.count()
        GameSession.objects.filter(pk=sheet.session.pk).update(founders=founders)
