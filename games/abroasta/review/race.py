"""The cards that fitted and were not laid."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.abroasta.review.timeline import LINE_MS, Timeline
from games.rules.abroasta.state import FOUR_OF_CLUBS
from games.rules.abroasta.view import held
from games.rules.cards import Card
from games.rules.events import Lay

TO_SPOT_A_CARD_MS = 2500 + LINE_MS


class Wait(NamedTuple):
    """A card was in hand, and fitted, all the way from one move to another."""

    card: Card
    since: int
    until: int
    milliseconds: int


def waits(timeline: Timeline, seat: int) -> list[Wait]:
    """The longest first. A hand lays one card at a time, so no second is in two of them."""

    def telling(wait: Wait) -> tuple[int, bool, bool]:
        was_laid = _lay(timeline, wait.until) == (seat, wait.card)
        return -wait.milliseconds, not was_laid, wait.card != FOUR_OF_CLUBS

    kept: list[Wait] = []
    for wait in sorted(_long_fits(timeline, seat, lambda laid: True), key=telling):
        if all(wait.until <= other.since or other.until <= wait.since for other in kept):
            kept.append(wait)
    return kept


def four_passed_over(timeline: Timeline, seat: int) -> int | None:
    """The last move by which the person laid another 4 while they held the 4♣."""
    for move in reversed(range(timeline.go + 1, timeline.last_lay + 1)):
        (by_seat, card), beat = _lay(timeline, move), timeline.beats[move]
        is_another_four = card.rank == FOUR_OF_CLUBS.rank and card != FOUR_OF_CLUBS
        is_own = by_seat == seat and beat.by is None
        if is_own and is_another_four and FOUR_OF_CLUBS in beat.after.hands[seat]:
            return move
    return None


def four_left_waiting(timeline: Timeline, seat: int) -> Wait | None:
    """The 4♣'s longest chance that was not taken. Laying other cards meanwhile is no excuse."""
    missed = (
        wait
        for wait in _long_fits(timeline, seat, lambda laid: laid == FOUR_OF_CLUBS)
        if wait.card == FOUR_OF_CLUBS and _lay(timeline, wait.until) != (seat, FOUR_OF_CLUBS)
    )
    return max(missed, key=lambda wait: wait.milliseconds, default=None)


def _long_fits(timeline: Timeline, seat: int, restarts: Callable[[Card], bool]) -> Iterator[Wait]:
    """``restarts`` says which of the seat's own cards, by being laid, start the count afresh."""
    if not timeline.is_timed:
        return
    attended = timeline.attended(seat)
    fitting: dict[Card, int] = {}
    for gap in range(timeline.go, timeline.last_lay):
        if gap not in attended:
            fitting = {}
            continue
        move, now, then = gap + 1, timeline.beats[gap].after, timeline.beats[gap + 1].after
        cards = now.middle.playable(held(now.hands[seat]))
        fitting = {card: fitting.get(card, gap) for card in cards}
        by_seat, laid = _lay(timeline, move)
        starts_afresh = by_seat == seat and (restarts(laid) or move not in attended)
        all_end = starts_afresh or move == timeline.last_lay
        still = () if all_end else then.middle.playable(held(then.hands[seat]))
        for card in [card for card in fitting if card not in still]:
            since = fitting.pop(card)
            if (milliseconds := timeline.between(since, move)) >= TO_SPOT_A_CARD_MS:
                yield Wait(card, since, move, milliseconds)


def _lay(timeline: Timeline, move: int) -> tuple[int, Card]:
    lay = timeline.beats[move].event
    assert isinstance(lay, Lay)
    return lay.seat, lay.card
