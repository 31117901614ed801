"""Entering, correcting and removing a round."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone

from games.models import GameSession, PileCount, Placing, Round
from games.rules.errors import IllegalMove, Refused
from games.scorekeeper.changes import changing
from games.scorekeeper.games import PAPER_GAMES
from games.scorekeeper.sheet import Mark, Sheet


class TooLate(Refused):
    """The sheet has moved on, so no change to the entry could make it fit."""


def enter_round(session: GameSession, number: int, entry: Mapping[str, Any]) -> None:
    """Sending a round twice is harmless, so a phone that heard no answer can try again."""
    if _is_entered(Sheet.read(session), number, entry):
        return
    with changing(session) as sheet:
        if _is_entered(sheet, number, entry):
            return
        if session.ended_at:
            raise IllegalMove(f"The session has ended, so round {number} is not on the sheet.")
        if number != sheet.next_round:
            raise IllegalMove(f"Round {sheet.next_round} comes first.")
        marks = _read(sheet, number, entry)
        _write(session.rounds.create(number=number, finished_at=timezone.now()), marks)


def correct_round(session: GameSession, number: int, entry: Mapping[str, Any]) -> None:
    with changing(session) as sheet:
        corrected = _entered(session, number)
        marks = _read(sheet, number, entry)
        corrected.placings.all().delete()
        _write(corrected, marks)


def remove_round(session: GameSession, number: int, version: int) -> None:
    """The later rounds move up, so a second tap on the same page must not remove one of them."""
    with changing(session):
        if session.score_sheet.version != version + 1:
            raise TooLate("The sheet has changed since you opened that round. Look at it again.")
        _entered(session, number).delete()
        for later in session.rounds.filter(number__gt=number):
            later.number -= 1
            later.save(update_fields=["number"])


def _is_entered(sheet: Sheet, number: int, entry: Mapping[str, Any]) -> bool:
    if not 1 <= number <= len(sheet.rounds):
        return False
    if _read(sheet, number, entry) != sheet.rounds[number - 1]:
        raise TooLate(f"Round {number} was already entered differently. Correct it if it is wrong.")
    return True


def _entered(session: GameSession, number: int) -> Round:
    if found := session.rounds.filter(number=number).first():
        return found
    raise TooLate(f"There is no round {number} on this sheet.")


def _read(sheet: Sheet, number: int, entry: Mapping[str, Any]) -> list[Mark]:
    return PAPER_GAMES[sheet.session.game].read_round(sheet, sheet.players_of(number), entry)


def _write(played: Round, marks: Sequence[Mark]) -> None:
    placings = Placing.objects.bulk_create(
        Placing(round=played, seat=mark.seat, place=mark.place, title=mark.title, score=mark.score)
        for mark in marks
    )
    PileCount.objects.bulk_create(
        PileCount(placing=placing, cards=mark.cards, fours=mark.fours or 0)
        for placing, mark in zip(placings, marks, strict=True)
        if mark.cards is not None
    )
