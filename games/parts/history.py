"""What a game offers to a session's history. Every part is optional.

With none, a session still has its score sheet, its record, and a replay that tells each move.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from games.bots.reason import Reason
from games.charts import LineChart
from games.models import Placing
from games.rules.cards import Cards
from games.rules.fields import Json
from games.rules.game import Game, Move
from games.rules.messages import Message
from games.rules.record import Played, Step
from games.sheets import SheetPage

Verdicts = Mapping[int, tuple[float, Mapping[int, tuple[Move, float]]]]
"""For each seat: the place that its deal was worth and, by the number of each move that could
have been better, the better one and the places that it gains."""


class Reviewer(NamedTuple):
    """Tells how much of a round's result was the deal, and how much the play."""

    judge: Callable[[Any, Sequence[Json], Random], Verdicts]
    """From the game before a deal, and the round's events. It runs in a process without Django."""
    hands_dealt: Callable[[Step], Sequence[Cards]]
    """From the deal: each seat's cards, in the order in which to show them."""
    advise: Callable[[Move], Message]
    """A better move as a sentence: "Better to pass."."""
    explain: Callable[[Step, Move], Reason | None] | None = None
    """From a move that was made and a better one: why, if that can be shown."""


class Loss(NamedTuple):
    """Something that cost a player points or time. It has one of the two sizes."""

    move: int
    """The move, counted from the deal as 0, after which the chance is there to be seen."""
    said: Message
    points: int = 0
    seconds: float = 0


class Account(NamedTuple):
    """Where one person's round went."""

    losses: Sequence[Loss]
    """The costliest first."""
    remarks: Sequence[Message]


class TimeReview(NamedTuple):
    accounts: Mapping[int, Account]
    """By seat."""
    small_print: Sequence[Message]
    """What was allowed for, and what could not be judged."""


class Sitting(NamedTuple):
    """What a round's events do not say of its table."""

    names: Sequence[str]
    people: Collection[int]
    """The seats that are not bots'."""
    show_pile_sizes: bool


class OpenHand(NamedTuple):
    seat: int
    cards: Cards
    title: str = ""


class Contest(NamedTuple):
    """What an award is given for."""

    name: Message
    measure: Callable[[Sequence[Placing]], int | None]
    """From one seat's rounds: its figure, if it has one worth naming."""
    in_words: Callable[[int], str]
    best: Callable[[Iterable[int]], int] = max


class History(NamedTuple):
    count_stats: Callable[[Played, Collection[int]], dict[int, dict[str, Any]]] | None = None
    """From a round and its bots' seats: each seat's figures, named as in ``RoundStats``.

    The game's ``history.html#stats`` shows them.
    """
    chart: Callable[[SheetPage, bool], LineChart] | None = None
    """From the rounds on show, and whether the session is family-friendly."""
    open_hands: Callable[[Game, Game], list[OpenHand]] | None = None
    """From the game just after the deal, and at one moment of the replay.

    The game's ``replay.html`` shows the cards between them.
    """
    reviewer: Reviewer | None = None
    review_time: Callable[[Played, Sitting], TimeReview] | None = None
    """For a race. It runs while the replay's page is drawn, so it must be quick.

    The game's ``replay.html#head`` links ``review/time.css``.
    """
    awards: Sequence[Contest] = ()
    """The most telling first. A session's ending shows the first few that have a winner."""
