"""Entering a round."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.utils import timezone

from games.models import GameSession, PileCount, Placing, Round, RoundKey, Seat
from games.refusals import AlreadyDone, Outdated
from games.registry import SPECS
from games.rules import GAMES
from games.rules.errors import IllegalMove, Refused
from games.scorekeeper.changes import Status, changing
from games.scorekeeper.roster import check_headcount
from games.scorekeeper.sheet import Mark, Sheet


def enter_round(
    session: GameSession,
    number: int,
    entry: Mapping[str, Any],
    *,
    key: str = "",
    seat_ids: Sequence[int] = (),
    insist: bool = False,
) -> None:
    """Sending a round twice is harmless, so a phone that heard no answer can try again.

    A round may have waited on the phone for hours. ``key`` is the phone's name for it, and
    ``seat_ids`` are who was playing then. With ``insist``, its sender has been told that the
    session has ended or that the players have changed, and wants it entered all the same.
    """
    with suppress(AlreadyDone), changing(session) as sheet:
        if key and RoundKey.objects.filter(sheet=session.pk, key=key).exists():
            raise AlreadyDone
        if not key and _says_the_same(sheet, number, entry):
            raise AlreadyDone
        _check_is_not_taken(sheet, number)
        if objection := _why_not_next(sheet, number, insist):
            # A sender without keys cannot ask what to do, and would drop an outdated round.
            raise Outdated(objection) if key else IllegalMove(objection)
        marks = SPECS[session.game].paper.read_round(sheet, _seats(sheet, seat_ids, insist), entry)
        write_marks(session.rounds.create(number=number, finished_at=timezone.now()), marks)
        if key:
            RoundKey.objects.create(sheet_id=session.pk, key=key)


def write_marks(played: Round, marks: Sequence[Mark]) -> None:
    placings = Placing.objects.bulk_create(
        Placing(round=played, seat=mark.seat, place=mark.place, title=mark.title, score=mark.score)
        for mark in marks
    )
    PileCount.objects.bulk_create(
        PileCount(placing=placing, cards=mark.cards, fours=mark.fours or 0)
        for placing, mark in zip(placings, marks, strict=True)
        if mark.cards is not None
    )


def _says_the_same(sheet: Sheet, number: int, entry: Mapping[str, Any]) -> bool:
    if not 1 <= number < sheet.next_round:
        return False
    try:
        marks = SPECS[sheet.session.game].paper.read_round(sheet, sheet.players_of(number), entry)
    except Refused:
        return False
    return marks == sheet.rounds[number - 1]


def _check_is_not_taken(sheet: Sheet, number: int) -> None:
    if 1 <= number < sheet.next_round:
        there = SPECS[sheet.session.game].paper.in_words(sheet.rounds[number - 1])
        raise Outdated(f"The sheet already has a round {number}: {there}.")


def _why_not_next(sheet: Sheet, number: int, insist: bool) -> str:
    if sheet.session.status == Status.FINISHED:
        return f"The session was played to its end in round {len(sheet.rounds)}."
    if number != sheet.next_round:
        return f"The sheet has no round {sheet.next_round}, which would come before it."
    if sheet.session.ended_at and not insist:
        return "The session was ended before this round arrived."
    return ""


def _seats(sheet: Sheet, seat_ids: Sequence[int], insist: bool) -> list[Seat]:
    """Who played the round. Without this check, a newcomer would be taken to have come last."""
    if not seat_ids or set(seat_ids) == {seat.pk for seat in sheet.present}:
        return sheet.present
    seats, game = [seat for seat in sheet.seats if seat.pk in seat_ids], GAMES[sheet.session.game]
    if len(seats) != len(set(seat_ids)) or not game.takes_latecomers:
        raise IllegalMove("The players on the sheet are no longer the ones in this round.")
    if not insist:
        raise Outdated("Someone joined or left before this round arrived.")
    check_headcount(sheet.session.game, len(seats))
    return seats
