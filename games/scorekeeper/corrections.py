"""Correcting and removing a round."""

from typing import NamedTuple

from games.models import GameSession, Round
from games.parts.paper import RoundFields
from games.refusals import AlreadyDone, Outdated
from games.scorekeeper.changes import changing
from games.scorekeeper.paper import paper_for
from games.scorekeeper.rounds import write_placings


class RoundAsSeen(NamedTuple):
    """The round that a page was showing. Its number changes when an earlier one is removed."""

    id: int
    revision: int


def revision_of(played: Round) -> int:
    """A correction replaces a round's placings with newer ones."""
    return played.placings.latest("pk").pk


def find_round(session: GameSession, number: int, seen: RoundAsSeen | None) -> Round | None:
    rounds = session.rounds.filter(pk=seen.id) if seen else session.rounds.filter(number=number)
    return rounds.first()


def correct_round(
    session: GameSession, number: int, entry: RoundFields, seen: RoundAsSeen | None = None
) -> Round:
    paper = paper_for(session.game)
    with changing(session) as sheet:
        if (played := find_round(session, number, seen)) is None:
            raise Outdated("That round has been removed, so your correction was not saved.")
        there = sheet.placings_in(played.number)
        placings = paper.read_round(sheet, sheet.players_of(played.number), entry)
        if paper.entry_for(placings) == paper.entry_for(there):
            raise AlreadyDone("Round {number} already says that.", number=played.number)
        if seen and seen.revision != revision_of(played):
            raise Outdated(
                "Nothing is saved yet: this round was corrected after you opened it. "
                "It now says: {result}. Save again to keep what you entered.",
                result=paper.describe(there),
            )
        played.placings.all().delete()
        write_placings(played, placings)
    return played


def remove_round(
    session: GameSession, number: int, version: int | None, seen: RoundAsSeen | None = None
) -> None:
    """The later rounds move up. Without ``seen``, the whole sheet must still be at ``version``."""
    with changing(session):
        if seen is None and session.score_sheet.version - 1 != version:
            raise Outdated("The sheet has changed since you opened that round. Look at it again.")
        if (played := find_round(session, number, seen)) is None:
            raise AlreadyDone("That round had already been removed.")
        if seen and seen.revision != revision_of(played):
            raise Outdated(
                "Round {number} was corrected after you opened it, so it was not removed.",
                number=played.number,
            )
        played.delete()
        for later in session.rounds.filter(number__gt=played.number):
            later.number -= 1
            later.save(update_fields=["number"])
