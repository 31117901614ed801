"""How a game is taught: by a guided first round, and by playing a reviewed position again."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from games.rules.events import Deal, Event
from games.rules.fields import Json
from games.rules.messages import Message
from games.rules.record import Step


class Instruction(NamedTuple):
    text: Message
    points_at: str = ""
    """A selector for what to tap."""
    then_at: str = ""
    """For what to tap next, once all of that is picked."""
    keys: Message | None = None
    """How a keyboard does the same."""
    covers: str = ""
    """The ``data-tip`` of a first-game tip that need not be shown after this."""


class Guide(NamedTuple):
    deal: Deal
    """The learner has seat 0."""
    options: Json
    level: str
    """Of the bots, who wait whenever the learner has a move."""
    instruct: Callable[[Any], Instruction | None]
    """From the learner's view alone, so that it holds whatever they have done."""


class Position(NamedTuple):
    """A round that has begun, for a table of its own."""

    options: Json
    checkpoint: Json
    events: Sequence[Event]
    """From the deal on."""


class Excerpt(NamedTuple):
    position: Position
    seats: Sequence[int]
    """For each of its seats, the number which that had in the session."""


class Coaching(NamedTuple):
    guide: Guide | None = None
    excerpt: Callable[[Json, Sequence[Step], int], Excerpt | None] | None = None
    """From a session's options and a round's steps, the position before one, if it was a choice."""
