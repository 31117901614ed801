"""Who is playing."""

from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Club, GameSession, Seat
from games.refusals import AlreadyDone, Outdated
from games.rules import GAMES
from games.rules.errors import IllegalMove
from games.scorekeeper.changes import changing
from games.scorekeeper.sheet import Sheet

# Abroasta's rules have no upper limit, but a page needs one.
MOST_PLAYERS = 100


class SeatAsSeen(NamedTuple):
    """A seat can be given to someone else while a page that names it is open."""

    id: int
    name: str | None


def members_of(club: Club | None) -> QuerySet[Player]:
    return Player.objects.filter(memberships__club=club)


def check_headcount(game: str, players: int) -> None:
    if players > MOST_PLAYERS:
        raise IllegalMove(f"A score sheet takes at most {MOST_PLAYERS} players.")
    GAMES[game].start(players, {})


def takes_changes(sheet: Sheet) -> bool:
    game = GAMES[sheet.session.game]
    return not sheet.session.ended_at and (game.takes_latecomers or not sheet.rounds)


def seat_player(session: GameSession, player: Player) -> None:
    with changing(session) as sheet:
        if any(seat.player == player for seat in sheet.present):
            raise AlreadyDone(f"{player.name} is already on this sheet.")
        _check_is_new(sheet, player)
        _check_change(sheet, len(sheet.present) + 1)
        session.seats.create(player=player, number=sheet.seats[-1].number + 1)
        _count_founders(sheet)


def reseat(session: GameSession, seen: SeatAsSeen) -> None:
    with changing(session) as sheet:
        if (seat := _find(sheet, seen)) in sheet.present:
            raise AlreadyDone(f"{seat.name} is already playing.")
        if seat.player and not members_of(session.club).contains(seat.player):
            raise IllegalMove(f"{seat.name} is no longer a member of the league.")
        _check_change(sheet, len(sheet.present) + 1)
        session.seats.filter(pk=seat.pk).update(state=Seat.State.SEATED)


def unseat(session: GameSession, seen: SeatAsSeen) -> None:
    with changing(session) as sheet:
        if (seat := _find(sheet, seen)) not in sheet.present:
            raise AlreadyDone(f"{seat.name} has already left.")
        _check_change(sheet, len(sheet.present) - 1)
        if sheet.marks_of(seat):
            session.seats.filter(pk=seat.pk).update(state=Seat.State.LEFT)
        else:
            seat.delete()
        _count_founders(sheet)


def correct_player(session: GameSession, seen: SeatAsSeen, player: Player) -> None:
    """The wrong person was picked: the seat and its rounds go to the right one."""
    with changing(session) as sheet:
        if any(seat.pk == seen.id and seat.player == player for seat in sheet.seats):
            raise AlreadyDone(f"That seat is already {player.name}’s.")
        seat = _find(sheet, seen)
        _check_is_new(sheet, player)
        session.seats.filter(pk=seat.pk).update(player=player, bot_name="")


def _find(sheet: Sheet, seen: SeatAsSeen) -> Seat:
    seat = next((seat for seat in sheet.seats if seat.pk == seen.id), None)
    if seat is None:
        raise Outdated("That player is no longer on this sheet.")
    if seen.name not in (None, seat.name):
        raise Outdated(f"That seat is now {seat.name}’s, so nothing was changed.")
    return seat


def _check_is_new(sheet: Sheet, player: Player) -> None:
    if any(seat.player == player for seat in sheet.seats):
        raise IllegalMove(f"{player.name} is already on this sheet.")


def _check_change(sheet: Sheet, players: int) -> None:
    if not takes_changes(sheet):
        raise IllegalMove("Nobody can join or leave this session any more.")
    check_headcount(sheet.session.game, players)


def _count_founders(sheet: Sheet) -> None:
    if not sheet.rounds:
        founders = sheet.session.seats.count()
        GameSession.objects.filter(pk=sheet.session.pk).update(founders=founders)
