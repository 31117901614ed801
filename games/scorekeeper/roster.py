"""Who is playing."""

from accounts.models import Player
from games.models import GameSession, Seat
from games.rules import GAMES
from games.rules.errors import IllegalMove
from games.scorekeeper.changes import changing
from games.scorekeeper.sheet import Sheet

# Abroasta's rules have no upper limit, but a page needs one.
MOST_PLAYERS = 100


def check_headcount(game: str, players: int) -> None:
    if players > MOST_PLAYERS:
        raise IllegalMove(f"A score sheet takes at most {MOST_PLAYERS} players.")
    GAMES[game].start(players, {})


def takes_changes(sheet: Sheet) -> bool:
    game = GAMES[sheet.session.game]
    return not sheet.session.ended_at and (game.takes_latecomers or not sheet.rounds)


def seat_player(session: GameSession, player: Player) -> None:
    with changing(session) as sheet:
        _check_is_new(sheet, player)
        _check_change(sheet, len(sheet.present) + 1)
        session.seats.create(player=player, number=sheet.seats[-1].number + 1)
        _count_founders(sheet)


def reseat(session: GameSession, seat: Seat) -> None:
    with changing(session) as sheet:
        _check_change(sheet, len({*sheet.present, seat}))
        session.seats.filter(pk=seat.pk).update(state=Seat.State.SEATED)


def unseat(session: GameSession, seat: Seat) -> None:
    with changing(session) as sheet:
        if seat not in sheet.present:
            return
        _check_change(sheet, len(sheet.present) - 1)
        if sheet.marks_of(seat):
            session.seats.filter(pk=seat.pk).update(state=Seat.State.LEFT)
        else:
            seat.delete()
        _count_founders(sheet)


def correct_player(session: GameSession, seat: Seat, player: Player) -> None:
    """The wrong person was picked: the seat and its rounds go to the right one."""
    with changing(session) as sheet:
        _check_is_new(sheet, player)
        session.seats.filter(pk=seat.pk).update(player=player, bot_name="")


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
