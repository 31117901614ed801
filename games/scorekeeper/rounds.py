"""Entering a round."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils import timezone

from games.models import GameSession, Placing, Round, RoundKey, Seat
from games.parts.paper import RoundFields
from games.refusals import AlreadyDone, Outdated
from games.rules import GAMES
from games.rules.errors import Refused
from games.rules.messages import Message
from games.scorekeeper.changes import Status, changing
from games.scorekeeper.paper import paper_for
from games.scorekeeper.roster import check_headcount
from games.sheets import Sheet


def enter_round(
    session: GameSession,
    number: int,
    entry: RoundFields,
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
            raise Outdated(objection) if key else Refused(objection)
        placings = paper_for(session.game).read_round(sheet, _seats(sheet, seat_ids, insist), entry)
        write_placings(session.rounds.create(number=number, finished_at=timezone.now()), placings)
        if key:
            RoundKey.objects.create(sheet_id=session.pk, key=key)


def write_placings(played: Round, placings: Sequence[Placing]) -> None:
    """With the details that their game has attached to them."""
    for placing in placings:
        placing.round = played
    details = paper_for(played.session.game).DETAILS
    rows_by_kind = [[getattr(placing, name) for placing in placings] for name in details]
    Placing.objects.bulk_create(placings)
    for rows in rows_by_kind:
        type(rows[0]).objects.bulk_create(rows)


def _says_the_same(sheet: Sheet, number: int, entry: RoundFields) -> bool:
    if number not in sheet.placings:
        return False
    paper = paper_for(sheet.session.game)
    try:
        placings = paper.read_round(sheet, sheet.players_of(number), entry)
    except Refused:
        return False
    return paper.entry_for(placings) == paper.entry_for(sheet.placings_in(number))


def _check_is_not_taken(sheet: Sheet, number: int) -> None:
    if number in sheet.placings:
        there = paper_for(sheet.session.game).describe(sheet.placings_in(number))
        raise Outdated(
            "The sheet already has a round {number}: {result}.", number=number, result=there
        )


def _why_not_next(sheet: Sheet, number: int, insist: bool) -> Message | None:
    if sheet.session.status == Status.FINISHED:
        return Message(
            "The session was played to its end in round {number}.", number=len(sheet.placings)
        )
    if number != sheet.next_round:
        return Message(
            "The sheet has no round {number}, which would come before it.", number=sheet.next_round
        )
    if sheet.session.ended_at and not insist:
        return Message("The session was ended before this round arrived.")
    return None


def _seats(sheet: Sheet, seat_ids: Sequence[int], insist: bool) -> list[Seat]:
    """Who played the round. Without this check, a newcomer would be taken to have come last."""
    if not seat_ids or set(seat_ids) == {seat.pk for seat in sheet.present}:
        return sheet.present
    seats = [seat for seat in sheet.seats.values() if seat.pk in seat_ids]
    game = GAMES[sheet.session.game]
    if len(seats) != len(set(seat_ids)) or not game.takes_latecomers:
        raise Refused("The players on the sheet are no longer the ones in this round.")
    if not insist:
        raise Outdated("Someone joined or left before this round arrived.")
    check_headcount(sheet.session.game, len(seats))
    return seats
