"""A reviewed position, played again against bots.

A drill's own rows hold all that it needs, since the round that it came from may be deleted.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from accounts.models import Player
from games.history.records import play_through
from games.models import Drill, GameSession, Placing, Round
from games.parts.coaching import Position
from games.prepared import Opponent, open_at
from games.registry import SPECS
from games.rules.events import parse_event

LEVEL = "steady"
"""Of a bot that takes over a person's cards."""


class Exercise(NamedTuple):
    game: str
    position: Position
    seats: Sequence[Opponent | None]
    family_friendly: bool
    round_id: int | None
    move: int


class Outcome(NamedTuple):
    place: int | None
    """Nothing, if they stopped before the round was over."""
    real_place: int


def exercise_from(finished: Round, move: int) -> Exercise | None:
    """For whoever made that move. Nothing, if it was no choice or the game has no drills."""
    session = finished.session
    if (lift := SPECS[session.game].coaching.excerpt) is None:
        return None
    steps = [step for _, step in play_through(finished).moves]
    if move >= len(steps) or (excerpt := lift(session.options, steps, move)) is None:
        return None
    placings = {each.seat.number: each for each in finished.placings.select_related("seat")}
    mine, position = steps[move].event.seat, excerpt.position
    assert mine is not None
    others = {
        number: Opponent(each.seat.bot or LEVEL, each.seat.bot_name)
        for number, each in placings.items()
        if number != mine
    }
    notes = {"copied": len(position.events), "real_place": placings[mine].place}
    return Exercise(
        session.game,
        position._replace(checkpoint={**position.checkpoint, **notes}),
        [others.get(number) for number in excerpt.seats],
        session.is_family_friendly,
        finished.pk,
        move,
    )


def exercise_of(drill: Drill) -> Exercise:
    """As it stood when that table opened."""
    session = drill.session
    checkpoint = session.events.get(number=0).checkpoint
    assert checkpoint is not None
    copied = session.events.filter(number__lt=checkpoint["copied"])
    return Exercise(
        session.game,
        Position(session.options, checkpoint, [parse_event(each.data) for each in copied]),
        [Opponent(seat.bot, seat.bot_name) if seat.bot else None for seat in session.seats.all()],
        session.family_friendly,
        drill.round_id,
        drill.move,
    )


@transaction.atomic
def open_drill(exercise: Exercise, player: Player) -> GameSession:
    session = open_at(
        exercise.position,
        exercise.game,
        player,
        exercise.seats,
        purpose=GameSession.Purpose.DRILL,
        family_friendly=exercise.family_friendly,
    )
    Drill.objects.create(session=session, round_id=exercise.round_id, move=exercise.move)
    return session


def outcome_of(drill: Drill) -> Outcome:
    checkpoint = drill.session.events.get(number=0).checkpoint
    assert checkpoint is not None
    theirs = Placing.objects.filter(round__session=drill.session, seat__bot="").first()
    return Outcome(theirs.place if theirs else None, checkpoint["real_place"])
